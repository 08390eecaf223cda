#pragma once

#include "arena/bot.h"
#include "frontends/python/native/bindings.h"
#include "models/outside/array_evaluator.h"

namespace gipfel::python {

// This Error holds what a user's function raised, which becomes the `__cause__` in Python.
class FunctionError : public Error {
 public:
  FunctionError(const std::string& message, nb::python_error raised)
      : Error(message), cause(std::make_shared<nb::python_error>(std::move(raised))) {}

  std::shared_ptr<nb::python_error> cause;
};

std::string function_name(nb::handle function);

// Any thread may call or free these results, with the GIL or without. They only borrow the
// function, because the garbage collector cannot see a reference from C++, and so could never free
// a cycle through one. Their owner in Python must keep the function.
std::shared_ptr<const Evaluator> function_evaluator(nb::handle function, int batch);
Bot function_bot(nb::handle function, uint32_t checksum);

}  // namespace gipfel::python
