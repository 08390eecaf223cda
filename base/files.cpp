#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "base/error.h"
#include "base/text.h"

namespace gipfel {
namespace {

FILE* open_to_read(const Path& path) {
#ifdef _WIN32
  return _wfopen(path.c_str(), L"rb");
#else
  return std::fopen(path.c_str(), "rbe");  // No child process inherits it.
#endif
}

}  // namespace

std::string read_file(const Path& path, uint64_t max_bytes) {
  const auto failure = [&](int code) {
    return Error("{}: cannot read: {}", printable(path.string()),
                 std::generic_category().message(code));
  };
  const std::unique_ptr<FILE, int (*)(FILE*)> file(open_to_read(path), std::fclose);
  if (!file) throw failure(errno);
  std::string bytes;
  // A pipe has no size.
  for (uint64_t expected = size_or_zero(path); expected <= max_bytes; expected = bytes.size()) {
    if (std::feof(file.get()) != 0) return bytes;
    const size_t filled = bytes.size();
    bytes.resize(expected + filled + 4096);
    bytes.resize(filled + std::fread(&bytes[filled], 1, bytes.size() - filled, file.get()));
    if (std::ferror(file.get()) == 0) continue;
    if (errno != EINTR) throw failure(errno);
    std::clearerr(file.get());
  }
  throw Error("{}: the file is larger than the limit of {} bytes", path.string(), max_bytes);
}

std::string read_text_file(const Path& path, uint64_t max_bytes) {
  std::string text = normalise_text(read_file(path, max_bytes));
  if (is_binary(text)) throw Error("{}: it is not a text file", printable(path.string()));
  return text;
}

uint64_t size_or_zero(const Path& path) {
  std::error_code missing;
  const uint64_t size = file_size(path, missing);
  return missing ? 0 : size;
}

std::vector<Path> files_in(const Path& folder, std::string_view extension) {
  std::vector<Path> files;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace gipfel
