#include <algorithm>
#include <functional>

#include "base/csv.h"
#include "experiments/balance/balance.h"

namespace gipfel {
namespace {

std::string csv_cell(const Json& value) {
  if (value.is_string()) return csv_text(value.get<std::string>());
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  return value.is_null() ? "" : value.dump();
}

// Nested keys are joined by `_`, lists of texts by `; `, and other lists are left out.
void flatten(const Json& object, const std::string& prefix, Json& cells) {
  for (const auto& item : object.items()) {
    const std::string key =
        item.key() == "value" ? prefix.substr(0, prefix.size() - 1) : prefix + item.key();
    const Json& value = item.value();
    if (value.is_object()) flatten(value, key + "_", cells);
    if (value.is_primitive() && !(value.is_null() && key == "variety_effect")) cells[key] = value;
    if (value.is_array() && !value.empty() && value.front().is_string())
      cells[key] = join(value.get<std::vector<std::string>>(), "; ");
  }
}

// Returns an object for each of the panel's models at each strength.
std::vector<Json> panel_cells(const RowResult& row) {
  std::vector<Json> cells;
  if (!row.panel) return cells;
  for (const ModelResult& model : row.panel->models) {
    for (const StrengthResult& cell : model.strengths)
      cells.emplace_back(Json{{"model", model.model}}).update(Json(cell));
  }
  return cells;
}

}  // namespace

std::string csv_table(const std::vector<Json>& objects) {
  std::vector<std::string> columns{"variant", "player"};
  std::vector<Json> rows(objects.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    flatten(objects[i], "", rows[i]);
    for (const auto& item : rows[i].items()) {
      if (std::ranges::count(columns, item.key()) == 0) columns.push_back(item.key());
    }
  }
  std::string text = csv_row(columns);
  for (const Json& row : rows) {
    std::vector<std::string> cells;
    cells.reserve(columns.size());
    for (const std::string& column : columns) cells.push_back(csv_cell(row.value(column, Json())));
    text += csv_row(cells);
  }
  return text;
}

std::map<std::string, std::string> BalanceFindings::files() const {
  const auto table_of = [&](auto list) {
    std::vector<Json> parts;
    for (const RowResult& row : result.rows) {
      for (const auto& part : std::invoke(list, row))
        parts.emplace_back(Json{{"variant", row.variant}, {"player", row.player}})
            .update(Json(part));
    }
    return csv_table(parts);
  };
  std::map<std::string, std::string> tables{
      {"balance.csv", csv_table({result.rows.begin(), result.rows.end()})},
      {"first_turns.csv", table_of(&RowResult::first_turns)},
      {"gipfs_entered.csv", table_of(&RowResult::gipfs_entered)},
      {"skill_trace.csv", table_of(&RowResult::skill_trace)}};
  if (std::ranges::any_of(result.rows, [](const RowResult& row) { return row.panel.has_value(); }))
    tables["panel.csv"] = table_of(panel_cells);
  if (has_potentials()) {
    tables["potentials.csv"] = table_of([](const RowResult& row) {
      return row.potentials.value_or(std::vector<PotentialResult>());
    });
  }
  return tables;
}

}  // namespace gipfel
