#include "frontends/python/native/outputs.h"

#include <algorithm>

#include "base/error.h"

namespace gipfel::python {
namespace {

// This undoes PlainInputs, with White as the mover.
Position decoded_position(std::span<const int32_t> board, std::span<const int32_t> counters) {
  Position position;
  for_each_spot(kAllSpots, [&](Spot spot) {
    const int32_t state = board[ordinal(spot)];
    if (state < 0 || state >= kSpotStates)
      throw Error("a spot of `board` is 0 to {}, not {}", kSpotStates - 1, state);
    if (state > 0) position.pieces[kColours[(state - 1) % 2]] |= bit(spot);
    if (state > 2) position.gipfs |= bit(spot);
  });
  for (size_t i = 0; i < kColours.size(); ++i) {
    const int32_t reserve = counters[i];
    const int32_t entry = counters[2 + i];
    if (reserve < 0 || reserve > kMaxMaterial - position.material(kColours[i]))
      throw Error("a reserve of {} does not fit a side of at most {} pieces", reserve,
                  kMaxMaterial);
    if (entry < 0 || entry > 2) throw Error("the last two `counters` are 0 to 2, not {}", entry);
    position.reserve[kColours[i]] = static_cast<uint8_t>(reserve);
    position.entry[kColours[i]] = static_cast<GipfEntry>(entry);
  }
  return position;
}

// An evaluator gives only turns' logits. These made-up turns draw the outputs from it: one for each
// action with no move features, and then one for each move feature on a single action.
class OutputQueries : public TurnList {
 public:
  explicit OutputQueries(const Position& position) {
    // A network may mask the illegal actions, and a weight would be lost in a masked logit.
    generate({}, position);
    const Action legal = size() > 0 ? encodings().front().action : Action{};
    start_at({}, position);
    make_room(kActionCount + int{kMoveFeatureCount});
    const bool is_closed = position.entry[position.mover] == GipfEntry::kClosed;
    for (int action = 0; action < (is_closed ? kSingleActionCount : kActionCount); ++action)
      add(static_cast<Action>(action));
    for (int feature = 0; feature < kMoveFeatureCount; ++feature)
      add(legal).move_features[feature] = 1;
  }

 private:
  ActionEncoding& add(Action action) {
    return encodings_[encoding_count_++] = {{}, static_cast<uint32_t>(turn_count_++), action};
  }
};

void add_outputs(const LeafOf<Gipf>& leaf, OutputArrays& outputs) {
  const auto actions = std::span(leaf.logits).first(leaf.logits.size() - kMoveFeatureCount);
  const float base = actions[static_cast<size_t>(leaf.turns.encodings().back().action)];
  outputs.value.push_back(leaf.value);
  outputs.action_logits.insert(outputs.action_logits.end(), actions.begin(), actions.end());
  outputs.action_logits.resize(outputs.value.size() * kActionCount);
  for (const float logit : std::span(leaf.logits).last(kMoveFeatureCount))
    outputs.move_feature_weights.push_back(logit - base);
}

}  // namespace

OutputArrays network_outputs(const Evaluator& evaluator, std::span<const int32_t> board,
                             std::span<const int32_t> counters) {
  const size_t rows = counters.size() / kPlainCounters;
  OutputArrays outputs;
  std::vector<LeafOf<Gipf>> leaves(std::min<size_t>(rows, evaluator.preferred_batch()));
  for (size_t row = 0; row < rows;) {
    std::vector<Leaf*> batch;
    for (; batch.size() < leaves.size() && row < rows; ++row) {
      LeafOf<Gipf>& leaf = leaves[batch.size()];
      try {
        leaf.turns = OutputQueries(decoded_position(board.subspan(row * kSpotCount),
                                                    counters.subspan(row * kPlainCounters)));
      } catch (const Error& error) {
        throw Error("row {}: {}", row, error.what());
      }
      batch.push_back(&leaf);
    }
    evaluator.evaluate(batch);
    for (const auto& leaf : std::span(leaves).first(batch.size())) add_outputs(leaf, outputs);
  }
  return outputs;
}

}  // namespace gipfel::python
