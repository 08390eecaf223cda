#include "harness/tensorboard.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "base/bytes.h"
#include "base/checksum.h"

namespace gipfel {
namespace {

// Protocol buffer keys: the field's number times eight, plus its wire type.
constexpr char kEventWallTime = 1 * 8 + 1;
constexpr char kEventStep = 2 * 8 + 0;
constexpr char kEventFileVersion = 3 * 8 + 2;
constexpr char kEventSummary = 5 * 8 + 2;
constexpr char kEventSessionLog = 7 * 8 + 2;
constexpr char kSessionStatus = 1 * 8 + 0;
constexpr char kSummaryValue = 1 * 8 + 2;
constexpr char kValueTag = 1 * 8 + 2;
constexpr char kValueNumber = 2 * 8 + 5;

constexpr char kStart = 1;  // a session's status

double unix_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

uint32_t masked_crc(std::string_view bytes) { return std::rotr(crc32c(bytes), 15) + 0xA282EAD8; }

std::string event(int64_t step, char key, std::string_view content) {
  std::string data(1, kEventWallTime);
  put(data, unix_time());
  put_varint(data += kEventStep, static_cast<uint64_t>(step));
  put_sized(data += key, content);
  return tensorboard_record(data);
}

}  // namespace

std::string tensorboard_record(std::string_view data) {
  std::string record;
  put<uint64_t>(record, data.size());
  put(record, masked_crc(record));
  put(record += data, masked_crc(data));
  return record;
}

TensorBoardLog::TensorBoardLog(const Path& folder)
    : path_(folder / fmt::format("events.out.tfevents.{}.gipfel.{}",
                                 static_cast<int64_t>(unix_time()), getpid())) {}

void TensorBoardLog::add(int64_t step, const std::vector<std::pair<std::string, float>>& scalars) {
  if (!std::exchange(is_started_, true)) {
    next_step_ = std::min(next_step_, step);
    append_to_file(path_,
                   event(0, kEventFileVersion, "brain.Event:2") +
                       event(next_step_, kEventSessionLog, std::string{kSessionStatus, kStart}));
  }
  next_step_ = std::max(next_step_, step + 1);
  std::string summary;
  for (const auto& [tag, number] : scalars) {
    std::string value(1, kValueTag);
    put_sized(value, tag);
    put(value += kValueNumber, number);
    put_sized(summary += kSummaryValue, value);
  }
  append_to_file(path_, event(step, kEventSummary, summary));
}

}  // namespace gipfel
