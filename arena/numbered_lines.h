#pragma once

#include <span>

#include "arena/book_file.h"

// The number in front of a line of turns counts either the openings of a list, or the moves of an
// opening that runs over several lines. This file tells the two apart.
namespace gipfel {

struct NumberedLine {
  NumberedLine(std::string_view typed, size_t number);

  BookLine bare;      // without the numbers in front, and a spreadsheet's quotes and empty cells
  std::string label;  // the digits of the last number in front, if there is one
  size_t moves = 0;
  bool numbers_a_later_turn = false;
};

// Returns one section's openings. An opening keeps its line breaks, so that an error can name the
// line. Throws an Error if the numbers can be read in both ways.
std::vector<BookLine> joined_openings(std::span<const NumberedLine> lines,
                                      const std::optional<Rules>& rules);

}  // namespace gipfel
