#include "training/unseen_counts.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "models/network/counters.h"

namespace gipfel {
namespace {

auto row_of(auto& table, int row) {
  return std::span(table.values).subspan(row * table.shape.back(), table.shape.back());
}

auto rows_of_counter(int counter) {
  return std::views::iota(first_counter_row(counter), first_counter_row(counter + 1));
}

void fill_counter(Tensor& table, int counter, const std::set<int>& unseen, const Tensor& squares) {
  std::vector<int> seen;
  for (const int row : rows_of_counter(counter)) {
    if (!unseen.contains(row) || std::ranges::max(row_of(squares, row)) > 0) seen.push_back(row);
  }
  if (seen.empty()) return;
  for (const int row : rows_of_counter(counter)) {
    const int nearest = std::ranges::min(seen, {}, [&](int each) { return std::abs(each - row); });
    if (nearest != row) std::ranges::copy(row_of(table, nearest), row_of(table, row).begin());
  }
}

}  // namespace

std::set<int> unseen_counts(const Model& model, bool is_random) {
  const Tensor& table = model.tensors.at(std::string(kCounterTable));
  std::set<int> unseen;
  for (int counter = 0; first_counter_row(counter) < table.shape.front(); ++counter) {
    const auto rows = rows_of_counter(counter);
    const auto is_copy = [&](int row) {
      const auto equals = [&](int other) {
        return std::ranges::equal(row_of(table, row), row_of(table, other));
      };
      return equals(std::max(row - 1, rows.front())) && equals(std::min(row + 1, rows.back()));
    };
    for (const int row : rows) {
      if (is_random || is_copy(row)) unseen.insert(row);
    }
    // A counter that never moved was at zero, as Basic's count of GIPF pieces is.
    if (std::ranges::all_of(rows, is_copy)) unseen.erase(rows.front());
  }
  return unseen;
}

void fill_unseen_counts(Model& model, const std::set<int>& unseen, const Tensors& squares) {
  for (const auto& [name, of_table] : squares) {
    if (!name.ends_with(kCounterTable)) continue;
    Tensor& table = model.tensors.at(name);
    for (int counter = 0; first_counter_row(counter) < table.shape.front(); ++counter)
      fill_counter(table, counter, unseen, of_table);
  }
}

}  // namespace gipfel
