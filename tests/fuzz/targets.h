#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gipfel {

// A parser, with inputs that it accepts. It may refuse any other, but only with an Error.
struct FuzzTarget {
  std::string name;
  void (*parse)(std::string_view input);
  std::vector<std::string> (*seeds)();
};

const std::vector<FuzzTarget>& fuzz_targets();

}  // namespace gipfel
