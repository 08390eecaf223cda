#include "models/outside/onnx_network.h"

#include "base/error.h"

#ifdef GIPFEL_ONNX_RUNTIME
#include <fmt/ranges.h>
#include <onnxruntime_cxx_api.h>

#include <algorithm>

#include "base/text.h"
#include "models/network/temperature.h"
#include "models/outside/array_evaluator.h"

namespace gipfel {
namespace {

constexpr int kBatch = 32;

struct Port {
  const char* name;
  int64_t columns;  // This is 0 for an array of one number a position.
  bool is_needed = true;
};

constexpr int kStackColumns = kSpotCount * kStackSlots;
constexpr std::array<Port, 4> kInputs{{{kBoardInput, kSpotCount},
                                       {kCountersInput, kPlainCounters},
                                       {kStacksInput, kStackColumns},
                                       {kPotentialsInput, kStackCounters}}};

// Ports lists either the network's inputs or its outputs.
struct Ports {
  const char* side;
  std::vector<ONNXTensorElementDataType> types;
  const char* type_name;
  std::vector<Port> ports;
};

void check_port(const Ports& wanted, const Port& port, const Ort::TypeInfo& info) {
  const std::string shape = port.columns > 0 ? fmt::format("[batch, {}]", port.columns) : "[batch]";
  if (info.GetONNXType() != ONNX_TYPE_TENSOR ||
      std::ranges::count(wanted.types, info.GetTensorTypeAndShapeInfo().GetElementType()) == 0)
    throw Error("its {} '{}' must be {} {}", wanted.side, port.name, wanted.type_name, shape);
  // A size that the file leaves open is -1, and is checked when the network runs.
  const std::vector<int64_t> sizes = info.GetTensorTypeAndShapeInfo().GetShape();
  const bool fits = (sizes.size() == 2 || (sizes.size() == 1 && port.columns == 0)) &&
                    sizes.front() < 0 &&
                    (sizes.back() < 0 || sizes.back() == std::max<int64_t>(port.columns, 1));
  if (!fits && !sizes.empty()) {
    throw Error("its {} '{}' has the shape {}, and must have {}, with the batch size left free",
                wanted.side, port.name, sizes, shape);
  }
}

void check_ports(const Ports& wanted, const std::vector<std::string>& names,
                 const std::function<Ort::TypeInfo(size_t)>& type_of) {
  std::vector<std::string> known;
  known.reserve(wanted.ports.size());
  for (const Port& port : wanted.ports)
    known.push_back(fmt::format("'{}'{}", port.name, port.is_needed ? "" : " (optional)"));
  const auto advice = fmt::format("a network's {}s are {}", wanted.side, join(known, ", "));
  for (size_t i = 0; i < names.size(); ++i) {
    const auto port = std::ranges::find(wanted.ports, names[i], &Port::name);
    if (port == wanted.ports.end())
      throw Error("it has the {} {}; {}", wanted.side, in_quotes(names[i]), advice);
    check_port(wanted, *port, type_of(i));
  }
  for (const Port& port : wanted.ports) {
    if (port.is_needed && std::ranges::count(names, port.name) == 0)
      throw Error("it lacks the {} '{}'; {}", wanted.side, port.name, advice);
  }
}

Ort::SessionOptions session_options() {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  return options;
}

class Session {
 public:
  explicit Session(std::string_view bytes)
      : session_(environment_, bytes.data(), bytes.size(), session_options()),
        outputs_(session_.GetOutputNames()),
        has_potentials_(std::ranges::count(session_.GetInputNames(), kStacksInput) > 0) {
    check_ports({"input",
                 {ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32, ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64},
                 "int32 or int64",
                 {kInputs.begin(), kInputs.begin() + input_count()}},
                session_.GetInputNames(), [&](size_t i) { return session_.GetInputTypeInfo(i); });
    check_ports({"output",
                 {ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT},
                 "float32",
                 {{kValueName, 0},
                  {kActionLogitsName, action_count(has_potentials_)},
                  {kMoveFeatureWeightsName, move_feature_count(has_potentials_), false}}},
                outputs_, [&](size_t i) { return session_.GetOutputTypeInfo(i); });
    for (size_t i = 0; const std::string& name : session_.GetInputNames()) {
      const auto type = session_.GetInputTypeInfo(i++);
      is_int64_[std::ranges::find(kInputs, name, &Port::name) - kInputs.begin()] =
          type.GetTensorTypeAndShapeInfo().GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64;
    }
  }

  bool has_potentials() const { return has_potentials_; }

  std::optional<std::string> metadata(const char* key) const {
    const auto text = session_.GetModelMetadata().LookupCustomMetadataMapAllocated(
        key, Ort::AllocatorWithDefaultOptions());
    return text ? std::optional<std::string>(text.get()) : std::nullopt;
  }

  Tensors run(InputArrays arrays) {
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
    const std::array values{&arrays.board, &arrays.counters, &arrays.stacks, &arrays.potentials};
    std::array<const char*, kInputs.size()> input_names{};
    std::array<std::vector<int64_t>, kInputs.size()> widened;
    std::vector<Ort::Value> inputs;
    for (int i = 0; i < input_count(); ++i) {
      const std::array shape{arrays.rows(), kInputs[i].columns};
      input_names[i] = kInputs[i].name;
      const auto tensor_of = [&](auto& numbers) {
        return Ort::Value::CreateTensor(memory, numbers.data(), numbers.size(), shape.data(),
                                        shape.size());
      };
      if (is_int64_[i]) widened[i].assign(values[i]->begin(), values[i]->end());
      inputs.push_back(is_int64_[i] ? tensor_of(widened[i]) : tensor_of(*values[i]));
    }
    std::vector<const char*> names;
    names.reserve(outputs_.size());
    for (const std::string& name : outputs_) names.push_back(name.c_str());
    const auto results = session_.Run({}, input_names.data(), inputs.data(), inputs.size(),
                                      names.data(), names.size());
    Tensors outputs;
    for (size_t i = 0; i < results.size(); ++i) {
      const auto info = results[i].GetTensorTypeAndShapeInfo();
      const auto* const first = results[i].GetTensorData<float>();
      outputs[outputs_[i]] = {info.GetShape(), {first, first + info.GetElementCount()}};
    }
    return outputs;
  }

 private:
  int input_count() const { return has_potentials_ ? 4 : 2; }

  Ort::Env environment_{ORT_LOGGING_LEVEL_FATAL};  // Errors come as exceptions too.
  Ort::Session session_;
  std::vector<std::string> outputs_;
  bool has_potentials_;
  std::array<bool, kInputs.size()> is_int64_{};
};

template <typename Work>
auto in_runtime(const Path& path, const Work& work) {
  try {
    return with_place(path.string(), work);
  } catch (const Ort::Exception& error) {
    throw Error("{}: ONNX Runtime cannot run it: {}", path.string(), printable(trim(error.what())));
  }
}

}  // namespace

bool has_onnx_runtime() { return true; }

OnnxNetwork open_onnx(std::string_view bytes, const Path& path) {
  const auto session = in_runtime(path, [&] { return std::make_shared<Session>(bytes); });
  const auto run = [session, path](InputArrays inputs) {
    return in_runtime(path, [&] { return session->run(std::move(inputs)); });
  };
  const auto stated = session->metadata(kTemperatureKey);
  const float temperature =
      stated ? with_place(path.string(), [&] { return parse_temperature(*stated); })
             : kUsualTemperature;
  return {make_array_evaluator(path.string(), run, kBatch, session->has_potentials(), temperature),
          session->metadata("rules"), session->has_potentials()};
}

}  // namespace gipfel
#else
bool gipfel::has_onnx_runtime() { return false; }

gipfel::OnnxNetwork gipfel::open_onnx(std::string_view /*bytes*/, const Path& path) {
  throw Error("{}: this build lacks ONNX Runtime; conda-forge's packages bring it", path.string());
}
#endif
