#pragma once

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "core/potentials/stack_turn.h"

// A report as one HTML file that needs no network and no scripts. All text is plain, and is escaped
// on the way out. Numbers that are not finite are skipped, and so is any part with nothing to show.
namespace gipfel {

struct Point {
  double x = 0;
  double y = 0;
  // If both are finite, a short series shows them as error bars, and a long one as a band.
  double low = NAN;
  double high = NAN;
};

struct Series {
  std::string name{};
  std::vector<Point> points{};  // in any order, and thinned if there are many
  bool dashed = false;
  int colour = -1;       // its place in the palette; -1 takes its place in the chart
  bool is_band = false;  // however short it is
};

// A labelled horizontal line.
struct Guide {
  std::string label{};
  double y = 0;
};

struct LineChart {
  std::string title{};
  std::string x_label{};
  std::string y_label{};
  std::string note{};
  std::vector<Series> series{};
  std::vector<Guide> guides{};
};

struct IntervalRow {
  std::string label{};
  double value = 0;
  double low = NAN;
  double high = NAN;
  std::vector<double> marks{};  // the values behind this one, such as each seed's
  int colour = 0;
};

struct IntervalChart {
  std::string title{};
  std::string x_label{};
  std::string note{};
  std::vector<IntervalRow> rows{};
  double guide = NAN;  // a vertical line
};

struct BoardArrow {
  Coordinates dot{};  // or the spot that a potential leaves
  Coordinates spot{};
  double weight = 0;  // from 0 to 1
  std::string label{};
};

// Returns the arrow for a push, or for the use of a potential.
inline BoardArrow arrow_of(Step move, double weight, const std::string& label) {
  if (move.is_use()) return {coordinates_of(move.from()), coordinates_of(move.to()), weight, label};
  return {dot_of(move.push()), coordinates_of(entry_of(move.push())), weight, label};
}

// The arrows are lettered, from A.
struct BoardFigure {
  std::string title{};
  std::string note{};
  StackPosition position{};
  std::vector<BoardArrow> arrows{};
};

// A tree of boards that the reader unfolds by clicks. A branch's summary is the line that shows
// while it is folded, and the root's summary is the heading.
struct BoardTree {
  std::string summary{};
  BoardFigure board{};
  std::vector<BoardTree> branches{};
};

struct Hyperlink {
  std::string label{};
  std::string address{};
};

struct BoardLine {
  std::string title{};
  std::vector<StackTurn> turns{};
  int colour = 0;
};

// These lines of play all start from one position, and are drawn step by step.
struct BoardLines {
  std::string title{};
  std::string text{};
  StackPosition position{};
  size_t turn_number = 1;  // of each line's first turn
  std::vector<BoardLine> lines{};
  Hyperlink link{};
};

struct Table {
  std::string title{};
  std::vector<std::string> columns{};
  std::vector<std::vector<std::string>> rows{};
  std::map<std::string, std::string> links{};  // A cell with such a text links to that address.
};

// Preformatted text.
struct Listing {
  std::string title{};
  std::string text{};
};

// The parts appear in this order.
struct Page {
  std::string title{};
  std::string subtitle{};
  Hyperlink link{};
  std::vector<std::string> answers{};  // one sentence each
  std::vector<std::string> warnings{};
  std::vector<IntervalChart> intervals{};
  std::vector<LineChart> charts{};
  std::vector<Table> tables{};
  std::vector<BoardFigure> boards{};
  std::vector<BoardLines> lines{};
  std::vector<BoardTree> trees{};
  std::vector<Listing> listings{};
  std::vector<Page> sections{};  // Their own sections are not shown.
  int refresh_seconds = 0;       // 0 is never
};

std::string render_html(const Page& page);

}  // namespace gipfel
