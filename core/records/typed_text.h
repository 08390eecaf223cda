#pragma once

#include <string>
#include <string_view>

// This file cleans the lines of a typed game, before their words are read.
namespace gipfel {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_letter(char letter) { return (letter | 32) >= 'a' && (letter | 32) <= 'z'; }

// Word processors turn hyphens into dashes, and spaces into no-break spaces. This turns them back.
std::string in_ascii(std::string_view line);

// Removes the comments from a text, line by line. Brackets nest, so one that is left open cannot
// end at a later comment and hide the turns between.
class TypedComments {
 public:
  // Returns the line in_ascii, without its comments and colour codes.
  std::string strip(std::string_view line, size_t number);

  // Returns the line on which a comment opens that has not closed, or 0 if there is none.
  size_t open_line() const { return depth_ == 0 ? 0 : first_line_; }
  // Returns the last comment in brackets, unless a word has come after it.
  const std::string& closing_remark() const { return remark_; }

 private:
  size_t depth_ = 0;
  size_t bracket_ = 0;  // which kind of bracket is open
  size_t first_line_ = 0;
  std::string remark_;
};

}  // namespace gipfel
