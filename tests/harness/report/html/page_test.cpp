#include "harness/report/html/page.h"

#include <algorithm>

#include "core/game_type.h"
#include "harness/report/html/thinning.h"
#include "tests/support.h"

namespace gipfel {
namespace {

int count_of(const std::string& text, const std::string& part) {
  int count = 0;
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::string body_of(const Page& page) {
  const std::string text = render_html(page);
  return text.substr(text.find("<body>"));
}

std::string body_of_series(const std::vector<Point>& points) {
  return body_of({.charts = {{.series = {{.points = points}}}}});
}

std::vector<Point> ramp(int count) {
  std::vector<Point> points(count);
  for (int i = 0; i < count; ++i) points[i] = {1.0 * i, 0.5 * i, 0.5 * i - 1, 0.5 * i + 1};
  return points;
}

Page page_with_every_text(const std::string& text) {
  return {
      text,
      text,
      {text, text},
      {text},
      {text},
      {{text, text, text, {{text, 1, 0, 2, {0.5}}}}},
      {{text, text, text, text, {{text, ramp(1)}}, {{text, 0}}}},
      {{text, {text}, {{text}}, {{text, text}}}},
      {{text, text, Rules().start(), {{{0, -4}, {0, -3}, 0.5, text}}}},
      {{text, text, Rules().start(), 1, {{text, {stack_turn(Gipf::coded_turn(0))}}}, {text, text}}},
      {{text, {text, text}, {{text, {text, text}, {{text}}}}}},
      {{text, text}}};
}

TEST(Page, EscapesEveryText) {
  const std::string page = render_html(page_with_every_text("<i a='1' b=\"2\">&{}"));
  const int shown = count_of(render_html(page_with_every_text("WORD")), "WORD");
  EXPECT_GE(shown, 36);
  EXPECT_EQ(count_of(page, "&lt;i a=&#39;1&#39; b=&quot;2&quot;&gt;&amp;{}"), shown);
  EXPECT_EQ(count_of(page, "<i "), 0);
}

TEST(Page, StandsAloneAndClosesItsTags) {
  const std::string page = render_html(page_with_every_text("text"));
  for (const char* outside : {"<script", "http", "src=", "url(", "@import"}) {
    EXPECT_EQ(count_of(page, outside), 0) << outside;
  }
  for (const char* tag : {"section", "div", "svg", "g", "text", "title", "circle", "td", "pre",
                          "details", "figure"}) {
    EXPECT_EQ(count_of(page, fmt::format("<{}", tag)), count_of(page, fmt::format("</{}>", tag)))
        << tag;
  }
  EXPECT_TRUE(contains(page, "prefers-color-scheme: dark"));
}

TEST(Page, LeavesOutPartsWithNothingToShow) {
  const Page page{
      .intervals = {{.title = "a"}, {.title = "b", .rows = {{.value = NAN}}}},
      .charts = {{.title = "c", .series = {{.points = {{1, NAN}}}}, .guides = {{"d", 0}}}},
      .tables = {{.title = "e", .columns = {"f"}}},
      .listings = {{.title = "g"}}};
  EXPECT_EQ(body_of(page), body_of({}));
}

TEST(Page, SkipsNumbersThatAreNotFinite) {
  EXPECT_EQ(body_of_series({{0, 1}, {NAN, 5}, {1, INFINITY}, {2, 3, -INFINITY, NAN}}),
            body_of_series({{0, 1}, {2, 3}}));
  EXPECT_EQ(body_of({.intervals = {{.rows = {{"a", 1, NAN, INFINITY, {NAN}}}}}}),
            body_of({.intervals = {{.rows = {{"a", 1}}}}}));
}

TEST(Page, CentresASinglePointAndAConstantSeries) {
  EXPECT_TRUE(contains(body_of_series({{7, 0.25}}), "cx='50.00%' cy='50.00%'"));
  EXPECT_EQ(count_of(body_of_series({{0, 0}, {1, 0}, {2, 0}}), "cy='50.00%'"), 3);
}

TEST(Page, FewPointsGetMarkersAndBarsAndManyGetABand) {
  const std::string few = body_of_series(ramp(5));
  EXPECT_EQ(count_of(few, "class='dot'"), 5);
  EXPECT_EQ(count_of(few, "class='bar'"), 5);
  EXPECT_TRUE(contains(few, "<title>1.5 (0.5 to 2.5) at 3</title>"));
  const std::string many = body_of_series(ramp(100'000));
  EXPECT_EQ(count_of(many, "class='dot'"), 0);
  EXPECT_EQ(count_of(many, "class='band'"), 1);
  EXPECT_LT(many.size(), 20'000U);
}

TEST(Page, ThinningKeepsEndsAndSpikesInOrder) {
  for (const int count : {401, 100'000}) {
    std::vector<Point> points = ramp(count);
    points[123].y = 1e9;
    points[321].y = -1e9;
    std::ranges::reverse(points);
    const std::vector<Point> kept = html::points_to_draw(points);
    EXPECT_EQ(kept.size(), html::kMaxDrawnPoints);
    EXPECT_TRUE(std::ranges::is_sorted(kept, {}, &Point::x));
    EXPECT_EQ(kept.front().x, 0);
    EXPECT_EQ(kept.back().x, count - 1);
    EXPECT_EQ(std::ranges::max(kept, {}, &Point::y).x, 123);
    EXPECT_EQ(std::ranges::min(kept, {}, &Point::y).x, 321);
  }
}

TEST(Page, AnEmptySeriesKeepsItsColourButLeavesTheLegend) {
  const std::string body = body_of(
      {.charts = {{.series = {{"empty"}, {"second", ramp(2)}, {"chosen", ramp(2), true, 11}}}}});
  EXPECT_EQ(count_of(body, "empty"), 0);
  EXPECT_TRUE(contains(body, "<g class='c1'><title>second"));
  EXPECT_TRUE(contains(body, "<g class='c3 dashed'><title>chosen"));
}

TEST(Page, CutsALongGuideLabelBetweenCharacters) {
  const std::string start(33, 'x');
  const std::string body =
      body_of({.charts = {{.series = {{.points = ramp(2)}}, .guides = {{start + "ééé", 1}}}}});
  EXPECT_TRUE(contains(body, start + "…<title>" + start + "ééé"));
}

TEST(Page, IntervalFiguresShareTheirDecimals) {
  const std::string body = body_of({.intervals = {{.rows = {{"a", 0.5, -0.0001, 0.98765}}}}});
  EXPECT_TRUE(contains(body, "0.50 <small>(0.00 to 0.99)</small>"));
}

TEST(Page, AlignsColumnsOfNumbersAndPadsShortRows) {
  const std::string body =
      body_of({.tables = {{.columns = {"Player", "Elo"}, .rows = {{"a", "-3 ± 1"}, {"7"}}}}});
  EXPECT_TRUE(contains(body, "<th class='words'>Player</th><th class='number'>Elo</th>"));
  EXPECT_TRUE(contains(body, "<td class='words'>7</td><td class='number'></td>"));
}

}  // namespace
}  // namespace gipfel
