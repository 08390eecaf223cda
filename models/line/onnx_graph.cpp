#include "models/line/shape.h"
#include "models/network/family.h"
#include "models/network/plain_inputs.h"
#include "models/onnx/graph_builder.h"

namespace gipfel {
namespace {

using Name = GraphBuilder::Name;
using Sizes = GraphBuilder::Sizes;

constexpr int kZeroSlot = kPatternRows * kSlots;

// Computes each line's pattern number, as [batch, lines].
Name add_patterns(GraphBuilder& graph) {
  std::vector<float> places(kSpotCount * kLineCount);
  std::vector<float> firsts;
  for (int line = 0; line < kLineCount; ++line) {
    const Ray& ray = kRays[2 * line];
    for (int place = 0, worth = 1; place < ray.length; ++place, worth *= 3)
      places[ray.spots[place] * kLineCount + line] = static_cast<float>(worth);
    firsts.push_back(static_cast<float>(first_pattern(ray.length)));
  }
  const Name digits = graph.gather(graph.floats({kSpotStates}, {0, 1, 2, 1, 2}), kBoardInput);
  return graph.as_integers(
      graph.add(graph.node("MatMul", {digits, graph.floats({kSpotCount, kLineCount}, places)}),
                graph.floats({kLineCount}, firsts)));
}

// These tables have a row for each pattern, with any reversal undone. Spots start from the line's
// lowest, the rising push comes before the falling one, and each push's gates start from its entry.
struct PatternTables {
  Sizes spot_slots;
  Sizes bias_slots;
  Sizes gate_slots;
  std::vector<float> appearances;  // The distance from the entry is one-hot.

  PatternTables() {
    for (int length = kShortestLine; length <= kLongestLine; ++length) {
      for (int number = first_pattern(length); number < first_pattern(length + 1); ++number)
        add(pattern_numbered(number), length);
    }
  }

  void add(const Pattern& pattern, int length) {
    const auto slot = [&](int first, int place, bool is_reversed) {
      return place < length
                 ? pattern.row * kSlots + first + (is_reversed ? length - 1 - place : place)
                 : kZeroSlot;
    };
    for (int place = 0; place < kLongestLine; ++place)
      spot_slots.push_back(slot(0, place, pattern.is_reversed));
    for (const bool falls : {false, true}) {
      const int end = falls != pattern.is_reversed ? 1 : 0;
      const int bias = kForwardSlot + end * kPushSlots;
      bias_slots.push_back(pattern.row * kSlots + bias);
      for (int place = 0; place < kLongestLine; ++place) {
        gate_slots.push_back(slot(bias + 1, place, end == 1));
        appearances.push_back(pattern.appearances[end] == place ? 1 : 0);
      }
    }
  }
};

// For each column of `codes`, this gathers the row of `table` that `row_of(column, code)` names, or
// zeros. The result is [batch, columns, width].
Name look_up(GraphBuilder& graph, const std::string& table, const Name& codes, int columns,
             int code_count, const std::function<int(int, int)>& row_of) {
  Tensor padded = graph.model().tensors.at(table);
  const int64_t zeros = padded.shape[0]++;
  padded.values.insert(padded.values.end(), static_cast<uint32_t>(padded.shape[1]), 0.0F);
  Sizes rows;
  Sizes firsts;
  for (int column = 0; column < columns; ++column) {
    firsts.push_back(column * code_count);
    for (int code = 0; code < code_count; ++code)
      rows.push_back(row_of(column, code) == kNoRow ? zeros : row_of(column, code));
  }
  return graph.gather(graph.floats(padded.shape, padded.values),
                      graph.gather(graph.integers({std::ssize(rows)}, rows),
                                   graph.add(codes, graph.integers({columns}, firsts))));
}

Name add_marks(GraphBuilder& graph) {
  Name marks =
      look_up(graph, "marks", kBoardInput, kSpotCount, kSpotStates, [](int spot, int state) {
        return state < 3 ? kNoRow : (state - 3) * kSpotKinds + kUnitKinds[spot];
      });
  if (!graph.model().shape.potentials) return marks;
  const Name by_slot = look_up(graph, "marks", kStacksInput, kSpotCount * kStackSlots,
                               1 + kPieceCodes, [](int column, int code) {
                                 const int slot = column % kStackSlots;
                                 if (slot == kReachSlot && code > kReachCodes) return kNoRow;
                                 return stack_mark_row(column / kStackSlots, slot, code);
                               });
  return graph.add(marks,
                   graph.summed(graph.reshaped(by_slot, {0, kSpotCount, kStackSlots, -1}), 2));
}

Name add_counters(GraphBuilder& graph) {
  Name sum = graph.summed(graph.gather(graph.weights("counters"), graph.counter_rows()), 1);
  if (!graph.model().shape.potentials) return sum;
  const Name counts = graph.sliced(kPotentialsInput, 1, 0, kFirstUnseenCounter);
  return graph.add(sum, graph.summed(look_up(graph, "counters", counts, kFirstUnseenCounter,
                                             1 + kMaxGipfs, stack_counter_row),
                                     1));
}

// A short ray's spare places name its first spot, which their gates of zero then drop.
Sizes ray_spots() {
  Sizes spots;
  for (const Ray& ray : kRays) {
    for (int place = 0; place < kLongestLine; ++place)
      spots.push_back(ray.spots[place < ray.length ? place : 0]);
  }
  return spots;
}

Name add_dense_layers(GraphBuilder& graph, const Name& inputs) {
  const auto layers = line_layer_names(graph.model().shape);
  Name hidden = graph.relu(graph.linear(layers.front(), inputs));
  for (size_t i = 1; i + 1 < layers.size(); ++i)
    hidden = graph.add(hidden, graph.relu(graph.linear(layers[i], hidden)));
  return graph.linear(layers.back(), hidden);
}

}  // namespace

Name line_onnx_graph(GraphBuilder& graph) {
  const int width = graph.model().shape[kLineWidth];
  const PatternTables tables;
  const Name patterns = add_patterns(graph);
  const auto looked_up = [&](const Sizes& table, const Sizes& shape) {
    return graph.reshaped(
        graph.gather(graph.integers({kPatternCount, std::ssize(table) / kPatternCount}, table),
                     patterns),
        shape);
  };
  std::vector<float> vectors((kZeroSlot + 1) * width);
  std::ranges::copy(graph.model().tensors.at("patterns").values, vectors.begin());
  const Name slots = graph.floats({kZeroSlot + 1, width}, vectors);

  Sizes crossings;
  for (const auto& three : kCrossings) {
    for (const Crossing& crossing : three)
      crossings.push_back(crossing.line * kLongestLine + crossing.places[0]);
  }
  const Name spot_slots = graph.gather(looked_up(tables.spot_slots, {0, -1}),
                                       graph.integers({kSpotCount, 3}, crossings), 1);
  const Name spots =
      graph.relu(graph.add(graph.summed(graph.gather(slots, spot_slots), 2), add_marks(graph)));
  const Name along =
      graph.gather(spots, graph.integers({kPushCount, kLongestLine}, ray_spots()), 1);
  const Name gates =
      graph.gather(slots, looked_up(tables.gate_slots, {0, kPushCount, kLongestLine}));
  const Name pushes =
      graph.relu(graph.add(graph.summed(graph.node("Mul", {gates, along}), 2),
                           graph.gather(slots, looked_up(tables.bias_slots, {0, kPushCount}))));

  const Name members = graph.floats({kKindCount, kSingleActionCount}, kind_members());
  const Name pools =
      graph.node("Mul", {graph.node("MatMul", {members, graph.joined({spots, pushes}, 1)}),
                         graph.floats({}, {kPoolShare})});
  const Name counted = graph.relu(add_counters(graph));
  const Name heads =
      add_dense_layers(graph, graph.joined({counted, graph.reshaped(pools, {0, -1})}, 1));

  std::vector<float> landings(kPushCount * kLongestLine * kSpotCount);
  for (size_t i = 0; const int64_t spot : ray_spots()) landings[i++ * kSpotCount + spot] = 1;
  const Name to_spots = graph.floats({kPushCount * kLongestLine, kSpotCount}, landings);
  const Name appearances = graph.reshaped(
      graph.gather(graph.floats({kPatternCount, 2 * kLongestLine}, tables.appearances), patterns),
      {0, kPushCount, kLongestLine});
  std::vector outputs{graph.sliced(heads, 1, 0, kActionOutputs)};
  const bool potentials = graph.model().shape.potentials;
  if (potentials) outputs.push_back(graph.sliced(heads, 1, more_heads(width), kMoreMoveFeatures));
  for (int plane = 0; plane < plane_count(potentials); ++plane) {
    const auto scores = [&](const Name& units, int query) {
      return graph.node(
          "MatMul",
          {units,
           graph.reshaped(graph.sliced(heads, 1, query_start(plane, width) + query * width, width),
                          {0, width, 1})});
    };
    const Name of_pushes = scores(pushes, 1);
    const Name passed_on = graph.node(
        "MatMul", {graph.reshaped(graph.node("Mul", {appearances, of_pushes}), {0, -1}), to_spots});
    const Name actions =
        graph.joined({graph.add(graph.reshaped(scores(spots, 0), {0, -1}), passed_on),
                      graph.reshaped(of_pushes, {0, -1})},
                     1);
    outputs.push_back(graph.add(
        actions, graph.node("MatMul", {graph.sliced(heads, 1, bias_start(plane, width), kKindCount),
                                       members})));
  }
  return graph.joined(outputs, 1);
}

}  // namespace gipfel
