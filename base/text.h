#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gipfel {

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);

// Splits at each separator, and keeps empty fields.
std::vector<std::string_view> split(std::string_view text, char separator);
// Splits at runs of white space.
std::vector<std::string_view> split_words(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// Replaces control characters and bytes that are not UTF-8, so that outside text cannot drive a
// terminal or break a line.
std::string printable(std::string_view text);
// Returns whether decoded text starts as no text file does, with several control characters.
bool is_binary(std::string_view text);
// Returns outside text as an error message shows it: printable, cut short and in quotes. Binary
// data is named, and not shown.
std::string in_quotes(std::string_view text);
// Quotes text as one word of a POSIX shell command.
std::string shell_word(std::string_view text);

// Returns the candidate with the least edit distance from `word`, or an empty string if there are
// no candidates.
std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

// Decodes a stream of bytes to UTF-8. The bytes are UTF-8 too, unless a byte-order mark says
// UTF-16.
class TextDecoder {
 public:
  std::string decode(std::string_view bytes);

 private:
  std::string pending_;
  bool has_begun_ = false;
  std::optional<std::endian> utf16_;
};

// Decodes a whole file to UTF-8 with LF line ends.
std::string normalise_text(std::string_view bytes);

}  // namespace gipfel
