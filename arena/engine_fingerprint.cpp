#include "arena/engine_fingerprint.h"

#include "base/checksum.h"
#include "models/default_model.h"

namespace gipfel {
namespace {

constexpr uint64_t kMostBytesRead = 1 << 30;

// A file that is too large to read is known by its size.
uint32_t checksum_of(const Path& path) {
  const uint64_t size = size_or_zero(path);
  return crc32c(size > kMostBytesRead ? std::to_string(size) : read_file(path, kMostBytesRead));
}

std::filesystem::file_time_type time_written(const Path& path) {
  std::error_code missing;
  return last_write_time(path, missing);
}

}  // namespace

EngineFingerprint::EngineFingerprint(std::string id, const Path& program)
    : id_(std::move(id)), program_(checksum_of(program)) {}

void EngineFingerprint::add_input(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(text.find('=') + 1);  // as in --model=FILE
  std::error_code ignored;
  const Path path = is_directory(Path(text), ignored) ? Path(text) / kModelFile : Path(text);
  if (is_regular_file(path, ignored))
    inputs_[path.string()] = {checksum_of(path), time_written(path)};
}

std::optional<std::string> EngineFingerprint::follow(const EngineFingerprint& earlier) {
  std::erase_if(inputs_, [&](const auto& input) { return !earlier.inputs_.contains(input.first); });
  if (program_ != earlier.program_) return "its program differs";
  for (const auto& [path, input] : inputs_) {
    if (input.checksum != earlier.inputs_.at(path).checksum) return printable(path) + " differs";
  }
  // The ids are compared as stored text, which mends bytes that are not UTF-8.
  if (json_text(id_) == json_text(earlier.id_)) return std::nullopt;
  return fmt::format("it was {}, and is {}", in_quotes(earlier.id_), in_quotes(id_));
}

void to_json(Json& json, const EngineFingerprint& fingerprint) {
  json = {{"id", fingerprint.id_}, {"program", fingerprint.program_}, {"inputs", Json::object()}};
  for (const auto& [path, input] : fingerprint.inputs_) {
    // A file that is written while the engine runs is its log or the like.
    if (time_written(path) == input.written) json["inputs"][path] = input.checksum;
  }
}

void from_json(const Json& json, EngineFingerprint& fingerprint) {
  json.at("id").get_to(fingerprint.id_);
  json.at("program").get_to(fingerprint.program_);
  for (const auto& input : json.at("inputs").items()) {
    fingerprint.inputs_[input.key()] = {input.value().get<uint32_t>(), time_written(input.key())};
  }
}

}  // namespace gipfel
