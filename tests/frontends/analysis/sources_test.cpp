#include "frontends/analysis/sources.h"

#include <iostream>
#include <sstream>

#include "tests/support.h"

namespace gipfel {
namespace {

TEST(Sources, ADashIsTheInputStreamItself) {
  std::stringbuf typed("c2 f7" + std::string(5000, '\n') + "d2");
  std::streambuf* const usual = std::cin.rdbuf(&typed);
  const FoundGames found = find_games({"-"}, {}, 1);
  std::cin.rdbuf(usual);
  EXPECT_EQ(found.games.at(0).record.game.length(), 3U);
}

TEST(Sources, APictureIsNamedAndNotQuoted) {
  const std::string picture = source_path("docs/images/web-page.jpg").string();
  EXPECT_EQ(find_games({picture}, {}, 1).games.at(0).failure, picture + ": it is not a text file");
}

}  // namespace
}  // namespace gipfel
