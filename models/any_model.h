#pragma once

#include "base/bytes.h"
#include "models/inference.h"
#include "models/loaded_model.h"

namespace gipfel {

// A player's `model` may name an ONNX file or a function, as well as a LoadedModel. This class runs
// any of them, so only programs that link the inference libraries can use it.
class AnyModel {
 public:
  explicit AnyModel(const std::string& name);

  const std::string& name() const { return name_; }
  // Lists what the model has learned, each as rules_text. An outside network may not say.
  const std::optional<std::vector<std::string>>& rules() const { return rules_; }
  bool is_own() const { return own_.has_value(); }
  bool has_potentials() const { return has_potentials_; }

  // Throws if the model cannot be run in that way.
  void check(Inference inference, Device device) const;
  std::shared_ptr<const Evaluator> evaluator(Inference inference, Device device) const;

  // Serialises the model for read_network.
  std::string bytes(Inference inference, Device device) const;

 private:
  std::string name_;
  std::optional<LoadedModel> own_;
  std::shared_ptr<const Evaluator> outside_;
  std::string onnx_;  // These are the bytes that `outside_` was made from, for other ranks.
  std::optional<std::vector<std::string>> rules_;
  bool has_potentials_ = false;
};

// The checksum changes when the network of that name does. A function's is taken from its outputs.
uint32_t network_checksum(const std::string& name);

// network_bytes holds all that read_network needs to make the same evaluator in another process.
std::string network_bytes(const Model& model, Inference inference, Device device, Storage storage);
std::shared_ptr<const Evaluator> read_network(ByteReader& reader);

}  // namespace gipfel
