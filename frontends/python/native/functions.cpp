#include "frontends/python/native/functions.h"

#include "frontends/python/native/ndarrays.h"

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

BotAnswer read_answer(const nb::object& returned, const std::string& name) {
  const auto parts = nb::isinstance<nb::tuple>(returned) || nb::isinstance<nb::list>(returned)
                         ? nb::tuple(returned)
                         : nb::make_tuple(returned);
  if (nb::len(parts) < 1 || parts.size() > 3 || !nb::isinstance<nb::str>(parts[0])) {
    throw Error(
        "{}: it must return a turn's text, (turn, value) or (turn, value, policy), and returned {}",
        name, in_quotes(nb::repr(returned).c_str()));
  }
  const auto text = [](nb::handle turn) { return std::string(nb::str(turn).c_str()); };
  const auto number = [](nb::handle given) { return static_cast<double>(nb::float_(given)); };
  BotAnswer answer{text(parts[0])};
  if (parts.size() > 1 && !parts[1].is_none()) answer.value = number(parts[1]);
  if (parts.size() < 3 || parts[2].is_none()) return answer;
  if (!nb::hasattr(parts[2], "items")) {
    throw Error("{}: its policy must be a dict from turns to weights, not a {}", name,
                nb::inst_name(parts[2]).c_str());
  }
  for (const nb::handle item : parts[2].attr("items")())
    answer.policy.emplace_back(text(item[0]), number(item[1]));
  return answer;
}

// Makes the call with the GIL, and throws what it raises as a FunctionError.
auto calling(const std::string& name, const auto& call) {
  const nb::gil_scoped_acquire locked;
  try {
    return call();
  } catch (nb::python_error& raised) {
    if (!raised.matches(PyExc_Exception)) throw;  // such as KeyboardInterrupt
    const auto message = fmt::format("{}: {}: {}", name, nb::inst_name(raised.value()).c_str(),
                                     nb::str(raised.value()).c_str());
    throw FunctionError(message, std::move(raised));
  }
}

std::string error_label(nb::handle function) {
  return std::string(kFunctionPrefix) + function_name(function);
}

}  // namespace

std::string function_name(nb::handle function) {
  return nb::str(nb::getattr(function, "__name__", function.type().attr("__name__"))).c_str();
}

std::shared_ptr<const Evaluator> function_evaluator(nb::handle function, int batch) {
  const std::string name = error_label(function);
  const auto outputs = [function, name](InputArrays inputs) {
    return calling(name, [&] {
      return read_outputs(function(to_numpy(std::move(inputs.board), kSpotCount),
                                   to_numpy(std::move(inputs.counters), kPlainCounters)),
                          name);
    });
  };
  return make_array_evaluator(name, outputs, batch);
}

Bot function_bot(nb::handle function, uint32_t checksum) {
  const auto answer = [function, name = error_label(function)](const AnyGame& game) {
    return calling(name, [&] { return read_answer(function(AnyGame(game)), name); });
  };
  return {answer, checksum};
}

}  // namespace gipfel::python
