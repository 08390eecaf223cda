#include "core/records/record.h"
#include "tests/stack_positions.h"
#include "tests/support.h"

namespace gipfel {
namespace {

using Endings = std::vector<std::pair<std::string, std::string>>;

// Black is to move after these turns.
Record ended_by(const std::string& ending) {
  return parse_records("White: Anna Maier\nBlack: Ben Maier\n1. c2 d1-d2\n2. a1-c3" + ending).at(0);
}

TEST(TypedEndings, GiveTheWinnerAndTheManner) {
  const std::string resigned = "White wins: Black resigned";
  for (const auto& [ending, result] :
       Endings{{" 1-0", "White wins"},
               {" 0–1", "Black wins"},
               {"\n1 : 0", "White wins"},
               {" (0-1)", "Black wins"},
               {" Black resigns", resigned},
               {" resigns.", resigned},
               {"\nBlack: resigns", resigned},
               {"\nBEN MAIER resigned in a bad position", resigned},
               {" {Ben resigns}", resigned},
               {" 1-0 (resigned)", resigned},
               {"\nWhite wins by resignation", resigned},
               {"\nAnna resigns", "Black wins: White resigned"},
               {"\nresigned, 0-1", "Black wins: White resigned"},
               {"\nWhite wins on time", "White wins on time"},
               {"\nAnna ran out of time", "Black wins on time"},
               {"\nResult: White won", "White wins"},
               {"\nResult: 1–0 (resigned)", resigned},
               {"\nResult: White wins: Black resigned", resigned},
               {"\nResult: game won by Ben", "Black wins"},
               {"\nResult: win for Black", "Black wins"},
               {"\nResult: in progress", "unfinished"},
               {"\nWinner: Ben", "Black wins"},
               {"\n[Result \"0-1\"]", "Black wins"},
               {"\nResult: 1-0\nNote: Ben had to leave", "White wins: Ben had to leave"},
               {"\nResult: *", "unfinished"},
               {" 1/2-1/2", "unfinished"},
               {" (White lost the initiative)", "unfinished"},
               {" (White lost 2)", "unfinished"},
               {" {White leads 1-0}", "unfinished"},
               {" (0-1 in captures)", "unfinished"},
               {" {White to win}", "unfinished"},
               {" {1-0, well played}", "White wins"},
               {"\nAnna lost to Ben", "Black wins"},
               {" (White wins in 3)", "unfinished"},
               {" # White wins", "unfinished"}}) {
    const Record record = ended_by(ending);
    EXPECT_EQ(record.result_text(), result) << ending;
    EXPECT_EQ(record.game.length(), 3U) << ending;
    EXPECT_EQ(parse_records(record_text(record)).at(0).result_text(), result) << ending;
  }
}

TEST(TypedEndings, AreNeverGuessed) {
  for (const char* ending : {" Carl resigns", " Maier resigns", " cc Black resigns",
                             " 1-0 White resigns", " White lost a piece", "\nResult: Weiß gewinnt",
                             "\nResult: Anna 0, Ben 1", "\nResult: Ben 1-0 Anna"})
    EXPECT_TRUE(contains(error_of([&] { ended_by(ending); }), "does not say clearly who won"));
  EXPECT_TRUE(contains(error_of([] { parse_records("Anna (Black) - Ben (White) 1-0\nc2"); }),
                       "does not say clearly who won"));
  EXPECT_TRUE(contains(error_of([] { ended_by(" 1-0\nResult: 0-1"); }),
                       "line 5: '0-1' contradicts the result before it"));
}

TEST(TypedEndings, NoNameChangesAWrittenResult) {
  for (const char* name : {"white", "wins", "unfinished", "1-0", "Ben resigns", "Andr\xE9"}) {
    for (const auto winner : {std::optional<Colour>(), std::optional(Colour::kWhite)}) {
      Record record{Game(), {{"", name}}, {}};
      record.awarded = winner;
      const Record read = parse_records(record_text(record)).at(0);
      EXPECT_EQ(read.winner(), winner) << name;
      EXPECT_EQ(read.players, record.players);
    }
  }
}

TEST(TypedEndings, AWinByCoveringSaysSo) {
  const Record record = parse_records(std::string(kWonByACover) + "\ne5>e6").at(0);
  EXPECT_EQ(record.result_text(), "White wins: Black's last GIPF piece is covered");
}

TEST(Titles, NameThePlayers) {
  for (const auto& [title, names] :
       Endings{{"Anna - Ben, club night", "Anna/Ben"},
               {"Round 3: Anna van Dam – Émile 2026-03-01", "Anna van Dam/Émile"},
               {"Club night - anna vs. ben", "anna/ben"},
               {"Anna Meier-Lang–Ben at the club", "Anna Meier-Lang/Ben"},
               {"Anna (Black) - Ben (White)", "Ben/Anna"},
               {"White: Anna, Black: Ben", "Anna/Ben"},
               {"[White \"Anna\"]\n[Black \"Ben\"]", "Anna/Ben"},
               {"Anna - Ben\nWhite: Ben", "Ben/"},
               {"Club night - second game", "/"},
               {"Anna wins the cup", "/"}}) {
    const Record record = parse_records(title + "\n1. c2 d1-d2").at(0);
    EXPECT_EQ(record.players[Colour::kWhite] + "/" + record.players[Colour::kBlack], names);
    EXPECT_FALSE(record.winner()) << title;
  }
  EXPECT_EQ(parse_records("Anna - Ben 0-1\nc2").at(0).winner(), Colour::kBlack);
  EXPECT_EQ(parse_records("Anna - Ben\nc2 Anna resigns").at(0).winner(), Colour::kBlack);
}

TEST(Titles, WhatIsSaidOfAPlayerFollowsASwap) {
  const Record typed =
      parse_records("Anna - Ben\nrules: standard pie=true\nswapped: yes\nc2 f7 d2 Ben resigns")
          .at(0);
  const Record saved = parse_records(record_text(typed)).at(0);
  EXPECT_EQ(saved.players[saved.player_of(0)], "Ben");
  EXPECT_EQ(saved.players[saved.player_of(1)], "Ben");
  EXPECT_EQ(saved.players[saved.player_of(2)], "Anna");
  EXPECT_EQ(saved.winner(), Colour::kWhite);
}

}  // namespace
}  // namespace gipfel
