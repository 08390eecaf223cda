#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "base/error.h"
#include "base/files.h"

namespace gipfel {

inline Path source_path(const std::string& relative) { return Path(GIPFEL_SOURCE_DIR) / relative; }

// The message of the Error that `work` throws, or a text that says it threw none.
template <typename Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in: " << text;
}

// A new folder that is removed with this object.
class TempFolder {
 public:
  TempFolder() {
    std::string name = (std::filesystem::temp_directory_path() / "gipfel-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw Error("{}: cannot create", name);
    path_ = name;
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const Path& path() const { return path_; }
  Path operator/(const std::string& name) const { return path_ / name; }

  Path write(const std::string& name, const std::string& bytes) const {
    write_atomically(path_ / name, bytes);
    return path_ / name;
  }

 private:
  Path path_;
};

// A path may hold spaces.
inline std::string in_yaml(const Path& path) { return '"' + path.string() + '"'; }

}  // namespace gipfel
