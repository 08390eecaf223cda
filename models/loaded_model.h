#pragma once

#include <functional>

#include "models/default_model.h"
#include "models/model.h"

namespace gipfel {

using MakeEvaluator = std::function<std::shared_ptr<const Evaluator>(const Model&)>;

// Every player loads Gipfel's own models through this class. The shipped model serves both games:
// its file for potentials is read when a game first needs it.
class LoadedModel {
 public:
  // `name` is as model_path takes it.
  explicit LoadedModel(const std::string& name);
  // The weights have come from elsewhere, and `name` says whose they are.
  LoadedModel(Model weights, std::string name);

  const Model& weights() const { return weights_; }
  bool is_shipped() const { return is_default_model(name_); }
  bool has_potentials() const { return weights_.shape.potentials || is_shipped(); }

  // Lists, each as rules_text, what the file for games with potentials, or without, has learned.
  const std::vector<std::string>& learned_rules(bool with_potentials) const;
  bool has_learned(const Rules& rules) const;

  // The evaluator may call `make` again later, for the shipped file for potentials.
  std::shared_ptr<const Evaluator> evaluator_from(const MakeEvaluator& make) const;

 private:
  std::string name_;
  Model weights_;
};

// Answers as LoadedModel::has_learned does, from a model's name and the rules that its file lists.
bool has_learned(const std::string& name, const std::vector<std::string>& listed,
                 const Rules& rules);

}  // namespace gipfel
