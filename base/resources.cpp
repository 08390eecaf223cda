#include "base/resources.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/text.h"

namespace gipfel {

// dladdr would give a program's name as it was typed, and a library's as it was opened.
Path resource_folder() {
  const auto here = reinterpret_cast<uintptr_t>(&resource_folder);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    uintptr_t first = 0;
    uintptr_t end = 0;
    char dash = 0;
    std::istringstream(line) >> std::hex >> first >> dash >> end;
    if (here >= first && here < end && line.find('/') != std::string::npos)
      return Path(line.substr(line.find('/'))).parent_path().parent_path() / "share/gipfel";
  }
  return "share/gipfel";  // Whoever opens a file there reports that it is missing.
}

std::string program_command() {
  const char* const command = std::getenv("GIPFEL_COMMAND");
  return command != nullptr ? shell_word(command) : "gipfel";
}

}  // namespace gipfel
