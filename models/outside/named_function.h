#pragma once

#include "models/outside/array_evaluator.h"

namespace gipfel {

inline constexpr std::string_view kFunctionPrefix = "function:";

// While it lives, settings can name that function as a model.
class NamedFunction {
 public:
  // A number is added to a name that is taken.
  NamedFunction(const std::string& name, ArrayFunction function, int batch);
  NamedFunction(const NamedFunction&) = delete;
  NamedFunction& operator=(const NamedFunction&) = delete;
  ~NamedFunction();

  // Such as `function:my_network`.
  const std::string& model() const { return model_; }

  // An Error if no function goes by that.
  static std::shared_ptr<const Evaluator> find(const std::string& model);

 private:
  std::string model_;
};

}  // namespace gipfel
