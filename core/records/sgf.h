#pragma once

#include <string>
#include <string_view>
#include <vector>

// This file reads the syntax of SGF, whatever the game.
namespace gipfel {

inline constexpr int kMaxSgfDepth = 1000;
inline constexpr size_t kMaxSgfProperties = 1'000'000;  // the most properties in one main line

struct SgfProperty {
  std::string name;  // in lower case
  std::string value;
  size_t line = 0;
};

bool is_sgf(std::string_view text);

// Reads the games of a text, one after another.
class SgfReader {
 public:
  explicit SgfReader(std::string_view text) : rest_(text) {}

  bool find_next_game();
  // Reads the next game, and follows the first branch at each fork. After an Error, there are no
  // more games.
  std::vector<SgfProperty> main_line();

 private:
  char take();
  std::string take_value();
  [[noreturn]] void fail(size_t line, const std::string& cause);

  std::string_view rest_;
  size_t line_ = 1;
};

}  // namespace gipfel
