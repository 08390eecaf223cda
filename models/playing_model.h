#pragma once

#include "models/loaded_model.h"

namespace gipfel {

// A model with its int8 evaluator, for the front ends that link no LibTorch.
class PlayingModel : public LoadedModel {
 public:
  explicit PlayingModel(const std::string& name) : LoadedModel(name) { prepare(model_path(name)); }
  // `path` names the model in errors.
  PlayingModel(Model weights, const Path& path) : LoadedModel(std::move(weights), path.string()) {
    prepare(path);
  }

  const std::shared_ptr<const Evaluator>& evaluator() const { return evaluator_; }

 private:
  void prepare(const Path& path) {
    require_int8(weights(), path);
    evaluator_ =
        evaluator_from([](const Model& each) { return each.shape.family().int8_evaluator(each); });
  }

  std::shared_ptr<const Evaluator> evaluator_;
};

}  // namespace gipfel
