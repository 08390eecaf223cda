#pragma once

#include <string>
#include <vector>

namespace gipfel {

struct RunOptions {
  std::string file;
  std::string out;
  int threads = 0;
  std::vector<std::string> assignments;
  bool dry_run = false;
};

// Carries out `gipfel run`, and returns the exit code.
int run_command(const RunOptions& options);

}  // namespace gipfel
