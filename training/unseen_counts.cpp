#include "training/unseen_counts.h"

#include <algorithm>
#include <span>

#include "core/hand.h"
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
    if (!name.ends_with("counters")) continue;
    const auto width = static_cast<int>(of_table.shape.back());
    const std::span weights(model.tensors.at(name).values);
    // The counters of potentials follow those of the base game.
    for (size_t first = 0, counter = 0; first < weights.size(); ++counter) {
      const size_t size =
          width * (counter < kCounterCount ? kRowsOfCounters[counter] : kMaxPotentials);
      fill_counter(weights.subspan(first, size), std::span(of_table.values).subspan(first, size),
                   width);
      first += size;
    }
  }
}

}  // namespace gipfel
