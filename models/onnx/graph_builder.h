#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "models/network/weights.h"
#include "models/onnx/onnx.h"

namespace onnx {
class GraphProto;
}

namespace gipfel {

// Adds nodes and constants to an ONNX graph. Each method returns the name of its result.
class GraphBuilder {
 public:
  using Name = std::string;
  using Sizes = std::vector<int64_t>;
  struct Attribute {
    std::string name;
    Sizes values;
    bool is_list = false;
  };

  GraphBuilder(onnx::GraphProto& graph, const Model& model) : graph_(graph), model_(model) {}

  Name node(const std::string& type, const std::vector<Name>& inputs,
            const std::vector<Attribute>& attributes = {});
  Name floats(const Sizes& shape, const std::vector<float>& values);
  Name integers(const Sizes& shape, const Sizes& values);  // Each integer has 32 bits.
  Name weights(const std::string& tensor);

  Name add(const Name& first, const Name& second) { return node("Add", {first, second}); }
  Name relu(const Name& value) { return node("Relu", {value}); }
  Name gather(const Name& from, const Name& indices, int axis = 0) {
    return node("Gather", {from, indices}, {{"axis", {axis}}});
  }
  Name joined(const std::vector<Name>& parts, int axis) {
    return node("Concat", parts, {{"axis", {axis}}});
  }
  Name transposed(const Name& value, const Sizes& order) {
    return node("Transpose", {value}, {{"perm", order, true}});
  }
  // A size of 0 keeps that dimension, such as the batch's.
  Name reshaped(const Name& value, const Sizes& shape) {
    return node("Reshape", {value, sizes(shape)});
  }
  Name summed(const Name& value, int axis) {
    return node("ReduceSum", {value, sizes({axis})}, {{"keepdims", {0}}});
  }
  Name sliced(const Name& value, int axis, int64_t first, int64_t count);
  Name as_floats(const Name& value);
  Name as_integers(const Name& value);
  Name linear(const std::string& layer, const Name& inputs);

  // Computes counter_rows from the graph's inputs, as [batch, kCounterCount].
  Name counter_rows();

  const Model& model() const { return model_; }

 private:
  Name sizes(const Sizes& values);
  Name fresh_name(const std::string& kind) { return kind + std::to_string(++names_); }

  onnx::GraphProto& graph_;
  const Model& model_;
  int names_ = 0;
};

}  // namespace gipfel
