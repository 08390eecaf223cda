#pragma once

#include <memory>

#include "models/network/device.h"
#include "models/network/evaluator.h"
#include "models/network/stack_inputs.h"
#include "models/network/weights.h"

// The network families, each named as its folder under models/. The first is the default. The build
// reads this list too.
#define GIPFEL_NETWORK_FAMILIES(ENTRY) \
  ENTRY(line)                          \
  ENTRY(transformer)

namespace gipfel {

class GraphBuilder;
class TorchNetwork;

// A unit is live if its output varies between positions by a fair part of what its layer's do.
struct LiveShare {
  std::string layer;
  double share = 0;
};

// What a family of networks is and can do. A null function is an ability that the family lacks.
struct NetworkFamily {
  std::string name;  // This is the value of `network.type`.
  std::string noun;  // Messages use this, such as `a line network`.
  std::vector<NetworkSize> sizes;
  // Throws if the sizes, each within its range, do not fit together.
  void (*check_sizes)(const NetworkShape&) = nullptr;
  // Every family must list its tensors.
  TensorSpecs (*tensor_specs)(const NetworkShape&) = nullptr;
  // Adjusts the random weights that `tensor_specs` gave a new model.
  void (*initialise)(Model&, Random&) = nullptr;

  bool supports_potentials = false;
  // The network is heavy enough to gain from a GPU, and from 16-bit floats there.
  bool prefers_gpu = false;
  // Training plans its schedule by this rough speed of self-play on one core.
  double simulations_per_second = 0;

  // The engine, the C library and the web page play only families that have int8 inference.
  std::shared_ptr<const Evaluator> (*int8_evaluator)(const Model&) = nullptr;
  std::shared_ptr<const Evaluator> (*eigen_evaluator)(const Model&) = nullptr;
  // Computes `float_outputs` without LibTorch.
  std::vector<float> (*eigen_outputs)(const Model&, const AnyPosition&) = nullptr;

  // Returns the share of each layer's units that is live on those positions.
  std::vector<LiveShare> (*live_shares)(const Model&, std::span<const AnyPosition>) = nullptr;
  // Gives the units that are dead on those positions new weights, too small to change how the model
  // plays, and returns how many there were.
  int (*revive)(Model&, std::span<const AnyPosition>, Random&) = nullptr;

  // Multiplies every logit of the policy by the factor.
  void (*scale_logits)(Model&, float factor) = nullptr;

  // Implements `grown`.
  Model (*grow)(const Model&, const NetworkShape&, uint64_t seed) = nullptr;
  // Implements Storage::kQuantised.
  void (*quantise)(Model&) = nullptr;
};

// A family's folder defines these three functions. The last two go into the LibTorch and ONNX
// libraries, which a program that only plays does not link, so NetworkFamily cannot point to them.
// The ONNX graph's result is [batch, outputs]: the value, the move features' weights, the actions.
#define GIPFEL_DECLARE_FAMILY(name)                                                      \
  const NetworkFamily& name##_family();                                                  \
  std::unique_ptr<TorchNetwork> name##_torch_network(const Model& model, Device device); \
  std::string name##_onnx_graph(GraphBuilder& graph);
GIPFEL_NETWORK_FAMILIES(GIPFEL_DECLARE_FAMILY)
#undef GIPFEL_DECLARE_FAMILY

// NetworkShape::type is an index into this table.
std::span<const NetworkFamily* const> network_families();

}  // namespace gipfel
