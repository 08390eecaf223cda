#include "models/onnx/graph_builder.h"

#include <onnx/onnx_pb.h>

#include "models/network/counters.h"
#include "models/network/plain_inputs.h"

namespace gipfel {
namespace {

template <typename Number>
std::string add_constant(onnx::GraphProto& graph, const std::string& name,
                         onnx::TensorProto::DataType type, const GraphBuilder::Sizes& shape,
                         const std::vector<Number>& values) {
  onnx::TensorProto& tensor = *graph.add_initializer();
  tensor.set_name(name);
  tensor.set_data_type(type);
  for (const int64_t size : shape) tensor.add_dims(size);
  tensor.set_raw_data(values.data(), values.size() * sizeof(Number));
  return name;
}

}  // namespace

GraphBuilder::Name GraphBuilder::node(const std::string& type, const std::vector<Name>& inputs,
                                      const std::vector<Attribute>& attributes) {
  onnx::NodeProto& added = *graph_.add_node();
  added.set_op_type(type);
  for (const Name& input : inputs) added.add_input(input);
  for (const Attribute& attribute : attributes) {
    onnx::AttributeProto& set = *added.add_attribute();
    set.set_name(attribute.name);
    set.set_type(attribute.is_list ? onnx::AttributeProto::INTS : onnx::AttributeProto::INT);
    if (attribute.is_list) {
      for (const int64_t value : attribute.values) set.add_ints(value);
    } else {
      set.set_i(attribute.values.front());
    }
  }
  added.add_output(fresh_name(type));
  return added.output(0);
}

GraphBuilder::Name GraphBuilder::floats(const Sizes& shape, const std::vector<float>& values) {
  return add_constant(graph_, fresh_name("floats"), onnx::TensorProto::FLOAT, shape, values);
}

GraphBuilder::Name GraphBuilder::integers(const Sizes& shape, const Sizes& values) {
  return add_constant(graph_, fresh_name("integers"), onnx::TensorProto::INT32, shape,
                      std::vector<int32_t>(values.begin(), values.end()));
}

GraphBuilder::Name GraphBuilder::sizes(const Sizes& values) {
  return add_constant(graph_, fresh_name("sizes"), onnx::TensorProto::INT64, {std::ssize(values)},
                      values);
}

GraphBuilder::Name GraphBuilder::weights(const std::string& tensor) {
  return floats(model_.tensors.at(tensor).shape, model_.tensors.at(tensor).values);
}

GraphBuilder::Name GraphBuilder::sliced(const Name& value, int axis, int64_t first, int64_t count) {
  return node("Slice", {value, sizes({first}), sizes({first + count}), sizes({axis})});
}

GraphBuilder::Name GraphBuilder::as_floats(const Name& value) {
  return node("Cast", {value}, {{"to", {onnx::TensorProto::FLOAT}}});
}

GraphBuilder::Name GraphBuilder::as_integers(const Name& value) {
  return node("Cast", {value}, {{"to", {onnx::TensorProto::INT32}}});
}

GraphBuilder::Name GraphBuilder::linear(const std::string& layer, const Name& inputs) {
  return add(node("MatMul", {inputs, transposed(weights(layer + ".weight"), {1, 0})}),
             weights(layer + ".bias"));
}

// Each row's number is linear in the inputs, so its slopes can be read off counter_rows itself.
GraphBuilder::Name GraphBuilder::counter_rows() {
  const auto origin = gipfel::counter_rows({});
  const auto slopes = [&](const std::vector<Position>& steps) {
    std::vector<float> matrix;
    for (const Position& step : steps) {
      for (size_t i = 0; const int row : gipfel::counter_rows(step))
        matrix.push_back(static_cast<float>(row - origin[i++]));
    }
    return floats({std::ssize(steps), kCounterCount}, matrix);
  };
  std::vector<Position> by_state(kSpotStates);
  std::vector<Position> by_counter(kPlainCounters);
  for (const int side : {0, 1}) {
    by_state[1 + side].pieces.items[side] = bit(lowest_spot(kAllSpots));
    by_state[3 + side].pieces.items[side] = by_state[3 + side].gipfs = bit(lowest_spot(kAllSpots));
    by_counter[side].reserve.items[side] = 1;
    by_counter[2 + side].entry.items[side] = GipfEntry::kMay;
  }
  const Name of_board = summed(gather(slopes(by_state), kBoardInput), 1);
  const Name of_counters = node("MatMul", {as_floats(kCountersInput), slopes(by_counter)});
  Name rows =
      add(add(of_board, of_counters), floats({kCounterCount}, {origin.begin(), origin.end()}));
  if (model_.shape.potentials) {
    std::vector<float> matrix;
    for (const std::array<int, 2> unseen : {std::array{1, 0}, std::array{0, 1}}) {
      for (size_t i = 0; const int row : gipfel::counter_rows({}, unseen))
        matrix.push_back(static_cast<float>(row - origin[i++]));
    }
    const Name unseen = as_floats(sliced(kPotentialsInput, 1, kFirstUnseenCounter, 2));
    rows = add(rows, node("MatMul", {unseen, floats({2, kCounterCount}, matrix)}));
  }
  return as_integers(rows);
}

}  // namespace gipfel
