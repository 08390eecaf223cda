#include "base/text.h"

#include "base/numbers.h"
#include "tests/support.h"

namespace gipfel {
namespace {

using namespace std::string_literals;

TEST(Text, SavedFormsReadLikeACleanFile) {
  EXPECT_EQ(normalise_text("\xEF\xBB\xBFx\r\ny\rz\n"), "x\ny\nz\n");
  EXPECT_EQ(normalise_text("\xFF\xFEx\0\r\0\n\0\xE9\0\x3D\xD8\x00\xDE"s), "x\n\u00E9\U0001F600");
  EXPECT_EQ(normalise_text("\xFE\xFF\0x\x20\xAC"s), "x\u20AC");
  EXPECT_EQ(normalise_text("\xFE\xFF\0x\xD8\x3D\0y\n"s), "xy") << "half characters are passed over";
  EXPECT_EQ(normalise_text("Andr\xE9"), "Andr\xE9");
}

TEST(Text, IsDecodedAlikeWhenItComesByteByByte) {
  for (const auto& bytes : {"\xEF\xBB\xBFx\u20AC"s, "\xFF\xFEx\0\xAC\x20"s, "x\u20AC"s}) {
    TextDecoder decoder;
    std::string text;
    for (const char byte : bytes) text += decoder.decode({&byte, 1});
    EXPECT_EQ(text, "x\u20AC");
  }
  TextDecoder decoder;
  EXPECT_EQ(decoder.decode("\xFF\xFE\x3D\xD8\x00"s), "");
  EXPECT_EQ(decoder.decode("\xDE"), "\U0001F600");
}

TEST(Text, OutsideTextStaysText) {
  EXPECT_EQ(in_quotes("a\x1B[2J\n"), "'a?[2J?'");
  EXPECT_EQ(in_quotes("\x89PNG \xC2\x9B \u00E9\xE2\x82"), "'?PNG ?? \u00E9?\?'");
  EXPECT_EQ(in_quotes("\0\0\0\rIHDR\0"s), "binary data");
  EXPECT_LT(in_quotes(std::string(1000, 'x')).size(), 90U);
  EXPECT_EQ(shell_word("runs/a.b"), "runs/a.b");
  EXPECT_EQ(shell_word("it's $HOME"), "'it'\\''s $HOME'");
}

TEST(Text, FindsTheNearestWord) { EXPECT_EQ(nearest_word("sead", {"rules", "seed"}), "seed"); }

TEST(Numbers, CountsReadInEveryForm) {
  for (const char* text : {"1000000", "1e6", "1_000_000", "+1.0E6"}) {
    EXPECT_EQ(parse_integer(text), 1000000) << text;
  }
  EXPECT_EQ(parse_integer("9007199254740993"), 9007199254740993);
  for (const char* text : {"", "1.5", "1,000", "ten", "nan", "inf", "1e30"}) {
    EXPECT_THROW(parse_integer(text), Error) << text;
  }
  EXPECT_THROW(parse_real("nan"), Error);
}

TEST(Numbers, DurationsNeedAUnit) {
  EXPECT_EQ(parse_duration("90s"), 90);
  EXPECT_EQ(parse_duration("5 M"), 300);
  EXPECT_EQ(parse_duration("1h30m"), 5400);
  EXPECT_EQ(parse_duration("250ms"), 0.25);
  EXPECT_EQ(parse_duration("0"), 0);
  for (const char* text : {"", "5", "m", "-5s", "5 months", "1h30"}) {
    EXPECT_THROW(parse_duration(text), Error) << text;
  }
  for (const double seconds : {0.0, 0.0005, 0.25, 1.5, 90.0, 300.0, 7200.0}) {
    EXPECT_EQ(parse_duration(duration_text(seconds)), seconds);
  }
}

TEST(Numbers, RoundForReading) {
  EXPECT_EQ(rough_duration(245), "4m 05s");
  EXPECT_EQ(rough_count(999.7), "1k");
  EXPECT_EQ(rough_count(1253000), "1.25M");
}

}  // namespace
}  // namespace gipfel
