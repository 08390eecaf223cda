#pragma once

#include "models/model.h"
#include "models/network/evaluator.h"

namespace gipfel {

// A `line` model in int8, for the front ends. The shipped one serves both games: its second file,
// for potentials, is read when it is first needed.
class PlayingModel {
 public:
  // A model's file, its run folder, or `default`.
  explicit PlayingModel(const std::string& name);
  // `path` names it in errors.
  PlayingModel(const Model& model, const Path& path);

  const std::shared_ptr<const Evaluator>& evaluator() const { return evaluator_; }
  // What it has learned, each as rules_text. The shipped one answers for the file that plays games
  // with potentials, or without.
  const std::vector<std::string>& learned_rules(bool with_potentials) const;
  bool has_learned(const Rules& rules) const;

 private:
  std::shared_ptr<const Evaluator> evaluator_;
  std::vector<std::string> rules_;
  bool is_shipped_ = false;
};

}  // namespace gipfel
