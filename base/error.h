#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace gipfel {

// This is the one exception type. Its message is for the user: the file, the place and the cause.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  template <typename First, typename... Rest>
  Error(fmt::format_string<const First&, const Rest&...> format, const First& first,
        const Rest&... rest)
      : Error(fmt::format(format, first, rest...)) {}
};

// Runs `work`, and puts `place` in front of the message of any Error that it throws.
template <typename Work>
decltype(auto) with_place(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error("{}: {}", place, error.what());
  }
}

}  // namespace gipfel
