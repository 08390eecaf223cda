#include "harness/report/html/page.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/report/html/figures.h"
#include "harness/report/html/markup.h"
#include "harness/report/html/style.h"

namespace gipfel {
namespace html {
namespace {

// Cells such as `12`, `-3.5 ± 1` and `55%` read as numbers, as do an empty cell and a dash.
bool reads_as_number(std::string_view cell) {
  const size_t start = cell.find_first_not_of("+-−±.([<> ");
  return start == std::string_view::npos || (cell[start] >= '0' && cell[start] <= '9');
}

// Returns a class for each column of the longest row.
std::vector<std::string_view> column_classes(const Table& table) {
  std::vector<std::string_view> classes(table.columns.size(), "number");
  for (const std::vector<std::string>& row : table.rows) {
    classes.resize(std::max(classes.size(), row.size()), "number");
    for (size_t column = 0; column < row.size(); ++column) {
      if (!reads_as_number(row[column])) classes[column] = "words";
    }
  }
  return classes;
}

std::string anchor(const Hyperlink& link) {
  return fmt::format("<a href='{}'>{}</a>", escaped(link.address), escaped(link.label));
}

std::string cell_markup(const Table& table, const std::string& cell) {
  return table.links.contains(cell) ? anchor({cell, table.links.at(cell)}) : escaped(cell);
}

std::string table_row(const Table& table, std::string_view tag,
                      const std::vector<std::string>& cells,
                      const std::vector<std::string_view>& classes) {
  if (cells.empty()) return "";
  std::string markup;
  for (size_t column = 0; column < classes.size(); ++column) {
    markup += fmt::format("<{0} class='{1}'>{2}</{0}>", tag, classes[column],
                          column < cells.size() ? cell_markup(table, cells[column]) : "");
  }
  return element("tr", "", markup);
}

std::string render_table(const Table& table) {
  if (table.rows.empty()) return "";
  const std::vector<std::string_view> classes = column_classes(table);
  std::string rows = table_row(table, "th", table.columns, classes);
  for (const std::vector<std::string>& row : table.rows)
    rows += table_row(table, "td", row, classes);
  return card(table.title, element("div", "scroll", element("table", "", rows)));
}

std::string render_listing(const Listing& listing) {
  return card(listing.title, text_element("pre", "", listing.text));
}

std::string tree_body(const BoardTree& tree) {
  std::string markup = render_board_figure(tree.board);
  for (const BoardTree& branch : tree.branches)
    markup +=
        element("details", "", text_element("summary", "", branch.summary) + tree_body(branch));
  return markup;
}

std::string render_tree(const BoardTree& tree) {
  return card(tree.summary, element("div", "tree", tree_body(tree)));
}

std::string render_answer(const std::string& answer) { return text_element("p", "", answer); }

template <typename Part>
std::string render_all(const std::vector<Part>& parts, std::string (*render)(const Part&)) {
  std::string markup;
  for (const Part& part : parts) markup += render(part);
  return markup;
}

std::string render_parts(const Page& page, std::string_view heading) {
  return text_element(heading, heading == "h1" ? "" : "title", page.title) +
         text_element("p", "subtitle", page.subtitle) + render_link(page.link) +
         element("section", "answers", render_all(page.answers, render_answer)) +
         element("section", "answers warnings", render_all(page.warnings, render_answer)) +
         render_all(page.intervals, render_interval_chart) +
         element("div", "charts", render_all(page.charts, render_line_chart)) +
         render_all(page.tables, render_table) +
         element("div", "charts", render_all(page.boards, render_board_figure)) +
         render_all(page.lines, render_board_lines) + render_all(page.trees, render_tree) +
         render_all(page.listings, render_listing);
}

std::string render_body(const Page& page) {
  std::string markup = render_parts(page, "h1");
  for (const Page& section : page.sections) markup += render_parts(section, "h2");
  return markup;
}

}  // namespace

std::string render_link(const Hyperlink& link) {
  return link.address.empty() ? "" : element("p", "link", anchor(link));
}

}  // namespace html

std::string render_html(const Page& page) {
  const std::string refresh =
      page.refresh_seconds > 0
          ? fmt::format("<meta http-equiv='refresh' content='{}'>\n", page.refresh_seconds)
          : "";
  // The empty icon keeps a browser from asking a server for one.
  return fmt::format(R"(<!doctype html>
<html lang='en'>
<head>
<meta charset='utf-8'>
<meta name='viewport' content='width=device-width, initial-scale=1'>
<link rel='icon' href='data:,'>
{}<title>{}</title>
<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                     refresh, html::escaped(page.title), html::kStyleSheet,
                     html::render_body(page));
}

}  // namespace gipfel
