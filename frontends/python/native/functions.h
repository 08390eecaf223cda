#pragma once

#include "frontends/python/native/bindings.h"
#include "models/outside/array_evaluator.h"

namespace gipfel::python {

// This Error holds what a network function raised, which becomes the `__cause__` in Python.
class FunctionError : public Error {
 public:
  FunctionError(const std::string& message, nb::python_error raised)
      : Error(message), cause(std::make_shared<nb::python_error>(std::move(raised))) {}

  std::shared_ptr<nb::python_error> cause;
};

std::string function_name(const nb::callable& function);
// Returns the name that errors give the function.
std::string model_label(const nb::callable& function);

// Any thread may call or free the result, with the GIL or without.
ArrayFunction array_function(const nb::callable& function);

}  // namespace gipfel::python
