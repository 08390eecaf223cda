#include "arena/book_file.h"

#include "base/text.h"
#include "core/text/turn_text.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// Returns a file's openings under the Standard rules, with ` | ` between them.
std::string openings_in(const std::string& text) {
  const TempFolder folder;
  std::vector<std::string> openings;
  for (const BookSection& section : read_book(folder.write("lines.txt", text))) {
    for (const BookLine& line : section.lines) {
      const AnyGame game = play_opening(line, {});
      openings.push_back(join(turn_texts(game.position(0), game.turns()), " "));
    }
  }
  return join(openings, " | ");
}

TEST(BookFile, AnOpeningMayRunOverNumberedLines) {
  for (const char* text :
       {"1. c2 f7 2. d2 c6\n3. g2 d7\n\n1. b4 h3 2. g2 f7\n",
        "1. c2 f7\n2. d2 c6 # so\n\n3. g2 d7\n1. b4 h3\n2. g2 f7\n",
        "1) c2\nf7\n2) d2\nc6\n3) g2\nd7\n\n1) b4\nh3\n2) g2\nf7\n",
        "1. c2 f7 2. d2\nc6 3. g2 d7\n1. b4 h3 2.\ng2 f7\n",
        "1) 1. c2 f7 2. d2 c6 3. g2 d7\n2) 1. b4 h3 2. g2 f7\n",
        "1. c2 f7 2. d2 c6 3. g2 d7\nb4 h3 g2 f7\n", "1. c2 f7 d2 c6 g2 d7\n2. b4 h3 g2 f7\n"})
    EXPECT_EQ(openings_in(text), "c2 f7 d2 c6 g2 d7 | b4 h3 g2 f7") << text;
  EXPECT_EQ(openings_in("1. c2 f7\n2. c2 d2\n"), "c2 f7 | c2 d2") << "This can only be a list.";
}

TEST(BookFile, NothingIsSplitOrSkippedInSilence) {
  const std::string position = "B..W/...../....../W.....B/....../...../B..W w 12 12 -";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"1. c2 f7\n2. d2 c6\n", "line 2: these numbered lines could be one opening"},
           {"1. c2 f7 2. d2 c6\n\n3. g2 e5\n", "line 3: turn 6, by Black"},
           {"1. c2 f7 2. d2 c6\n4. g2 d7\n", "line 2: turn 5, by White: the number 4"},
           {position + "\nc2 f7\n", "line 1: this is a position"},
           {"FEN: " + position + "\nc2 f7\n", "line 1: this is a position"},
           {std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16), "lines.txt: it is not a text file"}})
    EXPECT_TRUE(contains(error_of([&given = text] { openings_in(given); }), message));
}

}  // namespace
}  // namespace gipfel
