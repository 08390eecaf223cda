#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace gipfel {

// Joins the streamed form of every part.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

// The one exception type. Its message is for the user: the file, the place and the cause.
class Error : public std::runtime_error {
 public:
  template <typename... Parts>
  explicit Error(const std::string& first, const Parts&... rest)
      : std::runtime_error(concat(first, rest...)) {}
};

// Runs `work`, and puts `place` in front of the message of any Error that it throws.
template <typename Work>
decltype(auto) with_place(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(place, ": ", error.what());
  }
}

}  // namespace gipfel
