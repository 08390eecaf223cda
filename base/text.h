#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gipfel {

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);

// Keeps empty fields.
std::vector<std::string_view> split(std::string_view text, char separator);
// Splits at runs of white space.
std::vector<std::string_view> split_words(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// Replaces control characters, so that outside text cannot drive a terminal or break a line.
std::string printable(std::string_view text);
// Outside text as an error message shows it: printable, cut short and in quotes.
std::string in_quotes(std::string_view text);
// One word of a POSIX shell command.
std::string shell_word(std::string_view text);

// The candidate that is the fewest edits from `word`; empty if there are no candidates.
std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

// Gives a stream of bytes as UTF-8. They are that already, unless a byte-order mark says UTF-16.
class TextDecoder {
 public:
  std::string decode(std::string_view bytes);

 private:
  std::string pending_;
  bool has_begun_ = false;
  std::optional<std::endian> utf16_;
};

// A whole file, decoded and with LF line ends.
std::string normalise_text(std::string_view bytes);

}  // namespace gipfel
