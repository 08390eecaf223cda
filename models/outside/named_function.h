#pragma once

#include "models/outside/array_evaluator.h"

namespace gipfel {

inline constexpr std::string_view kFunctionPrefix = "function:";

// While a NamedFunction lives, settings can name its function as a model.
class NamedFunction {
 public:
  // A number is added to a name that is taken.
  NamedFunction(const std::string& name, ArrayFunction function, int batch);
  NamedFunction(const NamedFunction&) = delete;
  NamedFunction& operator=(const NamedFunction&) = delete;
  ~NamedFunction();

  // Settings use this name, such as `function:my_network`.
  const std::string& model() const { return model_; }

  // Throws if no function has that name.
  static std::shared_ptr<const Evaluator> find(const std::string& model);

 private:
  std::string model_;
};

}  // namespace gipfel
