#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.h"
#include "base/text.h"

// This file implements the functions of files.h that write, which need POSIX.
namespace gipfel {
namespace {

[[noreturn]] void fail(const Path& path, std::string_view action) {
  const std::string cause = std::generic_category().message(errno);
  throw Error("{}: cannot {}: {}", printable(path.string()), action, cause);
}

class OpenFile {
 public:
  OpenFile(const Path& path, int flags)
      : path_(path), descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) fail(path, "write");
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor_); }

  void write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
      if (count < 0 && errno != EINTR) fail(path_, "write");
      if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
    }
  }

  void sync() const {
    if (fsync(descriptor_) != 0) fail(path_, "write");
  }

 private:
  Path path_;
  int descriptor_;
};

void make_parent(const Path& path) {
  if (!path.has_parent_path()) return;
  std::error_code problem;
  std::filesystem::create_directories(path.parent_path(), problem);
  if (problem) throw Error("{}: cannot create: {}", path.parent_path().string(), problem.message());
}

// Returns where a chain of links ends, whether or not there is a file there yet.
Path link_target(const Path& start) {
  constexpr int kMostLinks = 40;
  Path path = start;
  std::error_code ignored;  // Opening the file reports what is wrong.
  for (int links = 0; is_symlink(path, ignored); ++links) {
    if (links == kMostLinks) throw Error("{}: its links form a loop", printable(start.string()));
    path = path.parent_path() / read_symlink(path, ignored);
  }
  return path;
}

void replace(const Path& name, std::string_view bytes, const Path& backup) {
  if (is_stream(name)) {
    OpenFile(name, O_WRONLY).write_all(bytes);
    return;
  }
  make_parent(name);
  const Path path = link_target(name);
  const Path partial = fmt::format("{}{}", path.string(), kPartialSuffix);
  try {
    const OpenFile file(partial, O_WRONLY | O_CREAT | O_TRUNC);
    file.write_all(bytes);
    file.sync();
    if (!backup.empty() && rename(path.c_str(), backup.c_str()) != 0 && errno != ENOENT)
      fail(backup, "write");
    if (rename(partial.c_str(), path.c_str()) != 0) fail(path, "write");
  } catch (const Error&) {
    unlink(partial.c_str());
    throw;
  }
}

}  // namespace

void write_atomically(const Path& path, std::string_view bytes) { replace(path, bytes, {}); }

void write_keeping_previous(const Path& path, std::string_view bytes) {
  replace(path, bytes, previous_path(path));
}

bool is_stream(const Path& path) {
  std::error_code missing;
  return is_other(path, missing);
}

Path previous_path(const Path& path) { return link_target(path).string() + ".previous"; }

Path set_aside(const Path& path) {
  const Path file = link_target(path);
  Path aside = file.string() + ".damaged";
  if (rename(file.c_str(), aside.c_str()) != 0) fail(path, "set aside");
  return aside;
}

void append_to_file(const Path& path, std::string_view bytes) {
  make_parent(path);
  OpenFile(path, O_WRONLY | O_CREAT | O_APPEND).write_all(bytes);
}

void rewind_log(const Path& path, uint64_t most_bytes) {
  const uint64_t size = size_or_zero(path);
  uint64_t kept = std::min(size, most_bytes);
  std::ifstream log(path, std::ios::binary);
  while (kept > 0 && log.seekg(static_cast<std::streamoff>(kept - 1)) && log.get() != '\n') --kept;
  if (kept < size && truncate(path.c_str(), static_cast<off_t>(kept)) != 0) fail(path, "write");
}

uint64_t synced_size(const Path& path) {
  const uint64_t size = size_or_zero(path);
  if (size > 0) OpenFile(path, O_WRONLY).sync();
  return size;
}

}  // namespace gipfel
