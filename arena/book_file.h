#pragma once

#include <optional>

#include "base/files.h"
#include "core/potentials/any_game.h"

// An openings file has one opening a line, as typed turns. A book adds a header to that.
namespace gipfel {

inline constexpr auto kBookFile = "book.txt";  // in a run folder
inline constexpr int kBookVersion = 1;
inline constexpr size_t kMaxBookBytes = 64 << 20;
inline constexpr size_t kMaxBookLines = 200'000;
inline constexpr size_t kMaxOpeningTurns = 100;

struct BookLine {
  size_t number = 0;
  std::string text;
};

// The openings from one `rules:` line to the next.
struct BookSection {
  Path file;
  std::optional<Rules> rules;  // without the pie rule; none above the first such line
  std::vector<BookLine> lines;
};

// Reads the lines as text. play_opening checks whether their turns are legal.
std::vector<BookSection> read_book(const Path& file);

// Throws an Error that names the line, unless its turns are legal and leave a game to play.
AnyGame play_opening(const BookLine& line, const Rules& rules);

std::string book_header(const Rules& rules);

}  // namespace gipfel
