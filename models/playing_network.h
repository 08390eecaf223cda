#pragma once

#include "base/bytes.h"
#include "models/inference.h"

namespace gipfel {

// What a player's `model` names: one of Gipfel's own networks, an ONNX file, or a named function.
class PlayingNetwork {
 public:
  explicit PlayingNetwork(const std::string& name);

  // What it has learned, each as rules_text, if it says.
  const std::optional<std::vector<std::string>>& rules() const { return rules_; }
  // Whether it can play games with potentials.
  bool has_potentials() const { return has_potentials_; }

  // An Error if it cannot be run in that way.
  void check(Inference inference, Device device) const;
  std::shared_ptr<const Evaluator> evaluator(Inference inference, Device device) const;

  // As network_bytes.
  std::string bytes(Inference inference, Device device) const;

 private:
  std::string name_;
  std::optional<Model> own_;
  std::shared_ptr<const Evaluator> outside_;
  std::optional<std::vector<std::string>> rules_;
  bool has_potentials_ = false;
};

// Changes when the network of that name does. A function is known by its outputs.
uint32_t network_checksum(const std::string& name);

// All that another process needs to make an evaluator, and that evaluator.
std::string network_bytes(const Model& model, Inference inference, Device device, Storage storage);
std::shared_ptr<const Evaluator> read_network(ByteReader& reader);

}  // namespace gipfel
