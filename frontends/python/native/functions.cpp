#include "frontends/python/native/functions.h"

#include "frontends/python/native/ndarrays.h"
#include "models/outside/named_function.h"

namespace gipfel::python {
namespace {

Tensors read_outputs(const nb::object& returned, const std::string& name) {
  constexpr std::array kNames{kValueName, kActionLogitsName, kMoveFeatureWeightsName};
  const bool is_listed = nb::isinstance<nb::tuple>(returned) || nb::isinstance<nb::list>(returned);
  if (!is_listed || nb::len(returned) < 2 || nb::len(returned) > kNames.size()) {
    throw Error(
        "{}: it must return (value, action_logits) or (value, action_logits, fact_weights), and "
        "returned {}{}",
        name, nb::inst_name(returned).c_str(),
        is_listed ? fmt::format(" of length {}", nb::len(returned)) : "");
  }
  const nb::object as_array = nb::module_::import_("numpy").attr("asarray");
  Tensors outputs;
  for (size_t i = 0; i < nb::len(returned); ++i) {
    const auto array =
        nb::cast<nb::ndarray<const float, nb::c_contig>>(as_array(returned[i], "float32", "C"));
    outputs[kNames[i]] = {{array.shape_ptr(), array.shape_ptr() + array.ndim()},
                          {array.data(), array.data() + array.size()}};
  }
  return outputs;
}

}  // namespace

std::string function_name(const nb::callable& function) {
  return nb::str(nb::getattr(function, "__name__", function.type().attr("__name__"))).c_str();
}

std::string model_label(const nb::callable& function) {
  return std::string(kFunctionPrefix) + function_name(function);
}

ArrayFunction array_function(const nb::callable& function) {
  const std::shared_ptr<nb::callable> kept(new nb::callable(function), [](nb::callable* gone) {
    const nb::gil_scoped_acquire locked;
    delete gone;
  });
  return [kept, name = model_label(function)](InputArrays inputs) {
    const nb::gil_scoped_acquire locked;
    try {
      return read_outputs((*kept)(to_numpy(std::move(inputs.board), kSpotCount),
                                  to_numpy(std::move(inputs.counters), kPlainCounters)),
                          name);
    } catch (nb::python_error& raised) {
      if (!raised.matches(PyExc_Exception)) throw;  // such as KeyboardInterrupt
      const auto message = fmt::format("{}: {}: {}", name, nb::inst_name(raised.value()).c_str(),
                                       nb::str(raised.value()).c_str());
      throw FunctionError(message, std::move(raised));
    }
  };
}

}  // namespace gipfel::python
