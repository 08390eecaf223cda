#include "base/settings.h"

#include "tests/support.h"

namespace gipfel {
namespace {

struct Inner {
  int width = 4;
  void declare(Schema& schema) { schema.number("width", width, {1, 8}, "How wide."); }
};

struct Outer {
  enum class Mode : uint8_t { kSlow, kFast };
  Mode mode = Mode::kSlow;
  double seconds = 60;
  Inner inner;
  void declare(Schema& schema) {
    schema.choice("mode", mode, {"slow", "fast"}, "How fast.");
    schema.duration("time", seconds, {0, 3600}, "How long.");
    schema.section("inner", inner, "The inside.");
    schema.check([this] {
      if (mode == Mode::kFast && seconds > 600) throw Error("too long to be fast");
    });
  }
};

Value map_of(std::initializer_list<std::pair<const char*, const char*>> entries) {
  Value map = Value::map();
  map.place = "file:1";
  for (const auto& [key, text] : entries) {
    map.set(key, Value::scalar(text));
    map.entry(key).place = "file:2";
  }
  return map;
}

std::string error_reading(const Value& map) {
  Outer outer;
  return error_of([&] { Schema(outer).read(map); });
}

TEST(Settings, WhatIsWrittenReadsBack) {
  Outer first;
  Schema(first).read(map_of({{"mode", "FAST"}, {"time", "90s"}}));
  Schema(first).at("inner.width").read(Value::scalar("7"));
  Outer second;
  Schema(second).read(Schema(first).write());
  EXPECT_EQ(second.mode, Outer::Mode::kFast);
  EXPECT_EQ(second.seconds, 90);
  EXPECT_EQ(second.inner.width, 7);
}

TEST(Settings, ErrorsGiveThePlaceAndTheCause) {
  EXPECT_EQ(error_reading(map_of({{"mood", "x"}})),
            "file:2: mood: unknown key; the nearest valid key is 'mode'");
  EXPECT_TRUE(contains(error_reading(map_of({{"width", "2"}})), "'inner.width'"));
  EXPECT_EQ(error_reading(map_of({{"time", "2h"}})),
            "file:2: time: '2h' is out of range: it must be 0s to 1h");
  EXPECT_TRUE(contains(error_reading(map_of({{"inner", "3"}})), "expected a map"));
  EXPECT_EQ(error_reading(map_of({{"mode", "fast"}, {"time", "1h"}})),
            "file:1: too long to be fast");
}

}  // namespace
}  // namespace gipfel
