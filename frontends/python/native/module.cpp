#include "base/version.h"
#include "frontends/python/native/functions.h"

namespace gipfel::python {
namespace {

void raise_error(const std::exception_ptr& thrown, void* type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const FunctionError& error) {
    error.cause->restore();
    nb::chain_error(static_cast<PyObject*>(type), "%s", error.what());
  } catch (const Error& error) {
    // Unlike PyErr_SetString, this takes a message that quotes a file that is not UTF-8.
    PyErr_Format(static_cast<PyObject*>(type), "%s", error.what());
  }
}

void bind_all(nb::module_& module) {
  const nb::handle error = PyErr_NewExceptionWithDoc(
      (nb::cast<std::string>(module.attr("__name__")) + ".Error").c_str(),
      "Bad input. The message gives the file, the place and the cause.", PyExc_ValueError, nullptr);
  module.attr("Error") = error;
  nb::register_exception_translator(raise_error, error.ptr());
  module.attr("VERSION") = std::string(program_version());
  bind_games(module);
  bind_arrays(module);
  bind_networks(module);
  bind_runs(module);
  bind_environments(module);
}

}  // namespace
}  // namespace gipfel::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): nanobind's signature
NB_MODULE(core, module) { gipfel::python::bind_all(module); }
