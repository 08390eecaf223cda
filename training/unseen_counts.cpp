#include "training/unseen_counts.h"

#include <algorithm>
#include <span>

#include "models/network/counters.h"

namespace gipfel {
namespace {

// Each table holds one counter's rows.
void fill_counter(std::span<float> weights, std::span<const float> squares, int width) {
  const int rows = static_cast<int>(weights.size()) / width;
  const auto row = [&](auto table, int count) { return table.subspan(count * width, width); };
  std::vector<int> seen;
  for (int count = 0; count < rows; ++count) {
    if (std::ranges::max(row(squares, count)) > 0) seen.push_back(count);
  }
  for (int count = 0; count < rows && !seen.empty(); ++count) {
    const int nearest =
        std::ranges::min(seen, {}, [&](int each) { return std::abs(each - count); });
    if (nearest != count) std::ranges::copy(row(weights, nearest), row(weights, count).begin());
  }
}

}  // namespace

void fill_unseen_counts(Model& model, const Tensors& squares) {
  for (const auto& [name, of_table] : squares) {
    if (!name.ends_with(kCounterTable)) continue;
    const auto width = static_cast<int>(of_table.shape.back());
    const std::span weights(model.tensors.at(name).values);
    for (int counter = 0; first_counter_row(counter) < of_table.shape.front(); ++counter) {
      const int first = width * first_counter_row(counter);
      const int size = width * first_counter_row(counter + 1) - first;
      fill_counter(weights.subspan(first, size), std::span(of_table.values).subspan(first, size),
                   width);
    }
  }
}

}  // namespace gipfel
