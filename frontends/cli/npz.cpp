#include "frontends/cli/npz.h"

#include <zip.h>

#include <deque>

#include "base/bytes.h"
#include "training/sample_arrays.h"

namespace gipfel {
namespace {

constexpr size_t kSamplesAtOnce = 1024;

template <typename Number>
std::string npy_type() {
  if (std::is_same_v<Number, Flag>) return "|b1";
  return fmt::format("<{}{}", std::is_floating_point_v<Number> ? 'f' : 'i', sizeof(Number));
}

// A member is one .npy file. An archive holds them one after another, so each reads the shards
// anew, which is quicker than compressing it and needs no room on the disk.
class Member {
 public:
  Member(std::string array, SampleReader reader)
      : name(std::move(array)), reader_(std::move(reader)) {}

  template <typename Number>
  void count(const std::vector<Number>& values, int columns) {
    rows_ += values.size() / std::max(columns, 1);
    data_bytes_ += values.size() * sizeof(Number);
    // The data must start at a multiple of 64 bytes.
    const std::string header = fmt::format(
        "{:117}\n",
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},{})}}",
                    npy_type<Number>(), rows_, columns > 0 ? std::to_string(columns) : ""));
    pending_ = std::string("\x93NUMPY\x01", 8);
    put(pending_, static_cast<uint16_t>(header.size()));
    pending_ += header;
    size_ = pending_.size() + data_bytes_;
  }

  static zip_int64_t serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    Member& member = *static_cast<Member*>(self);
    if (command == ZIP_SOURCE_READ) return member.read(static_cast<char*>(data), size);
    if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_READABLE;
    if (command == ZIP_SOURCE_CLOSE) member.reader_ = SampleReader({}, 0);
    if (command == ZIP_SOURCE_ERROR) {
      std::ranges::copy(std::array{ZIP_ER_READ, EIO}, static_cast<int*>(data));
      return 2 * sizeof(int);
    }
    if (command != ZIP_SOURCE_STAT) return 0;
    zip_stat_t& stat = *static_cast<zip_stat_t*>(data);
    stat.size = member.size_;
    stat.valid |= ZIP_STAT_SIZE;
    return sizeof stat;
  }

  std::string name;
  std::string failure;  // An exception must not pass through libzip.

 private:
  zip_int64_t read(char* into, size_t most) try {
    if (offset_ == pending_.size()) refill();
    const size_t copied = pending_.copy(into, most, offset_);
    offset_ += copied;
    served_ += copied;
    if (copied == 0 && served_ != size_) throw Error("the shards changed while they were read");
    return static_cast<zip_int64_t>(copied);
  } catch (const std::exception& error) {
    failure = error.what();
    return -1;
  }

  void refill() {
    offset_ = 0;
    reader_.next(kSamplesAtOnce).for_each([&](const char* array, const auto& values, int) {
      const auto bytes = std::as_bytes(std::span(values));
      if (array == name) pending_.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    });
  }

  SampleReader reader_;
  size_t rows_ = 0;
  size_t data_bytes_ = 0;
  size_t size_ = 0;
  std::string pending_;
  size_t offset_ = 0;
  size_t served_ = 0;
};

// libzip writes aside, and renames the file once it is whole.
void write_archive(const Path& path, std::deque<Member>& members) {
  const Path target = weakly_canonical(absolute(path));
  create_directories(target.parent_path());
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open(target.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  if (!archive) throw Error("{}: cannot write an archive there", path.string());
  const auto require = [&](bool has_worked) {
    if (has_worked) return;
    for (const Member& member : members) {
      if (!member.failure.empty()) throw Error(member.failure);
    }
    throw Error("{}: cannot write: {}", path.string(), zip_strerror(archive.get()));
  };
  for (Member& member : members) {
    const zip_int64_t index =
        zip_file_add(archive.get(), (member.name + ".npy").c_str(),
                     zip_source_function(archive.get(), Member::serve, &member), 0);
    require(index >= 0 && zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, 1) == 0);
  }
  const std::string format = fmt::format("gipfel-samples {}", kSampleArraysVersion);
  require(zip_set_archive_comment(archive.get(), format.data(), format.size()) == 0);
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();  // Closing has freed it.
}

}  // namespace

size_t write_npz(const Path& path, const std::vector<Path>& shards, double td_lambda) {
  const SampleReader fresh(shards, td_lambda);
  SampleReader reader = fresh;
  std::deque<Member> members;
  size_t samples = 0;
  for (size_t count = kSamplesAtOnce; count == kSamplesAtOnce; samples += count) {
    SampleArrays arrays = reader.next(kSamplesAtOnce);
    count = arrays.size();
    size_t member = 0;
    arrays.for_each([&](const char* name, const auto& values, int columns) {
      if (member == members.size()) members.emplace_back(name, fresh);
      members[member++].count(values, columns);
    });
  }
  write_archive(path, members);
  return samples;
}

}  // namespace gipfel
