#include "models/any_model.h"

#include "base/checksum.h"
#include "base/text.h"
#include "models/outside/named_function.h"
#include "models/outside/onnx_file.h"
#include "models/outside/onnx_network.h"

namespace gipfel {
namespace {

enum class Format : uint8_t { kOwn, kOnnx, kShipped };

std::shared_ptr<const Evaluator> own_evaluator(const LoadedModel& model, Inference inference,
                                               Device device) {
  return model.evaluator_from(
      [=](const Model& each) { return make_evaluator(each, inference, device); });
}

// The outputs are rounded first, since float arithmetic need not repeat to the last bit.
uint32_t outputs_checksum(const Evaluator& evaluator) {
  constexpr int kTurns = 8;
  const Rules rules;
  Position position = rules.start();
  LeafOf<Gipf> leaf;
  std::string outputs;
  for (int turn = 0; turn < kTurns; ++turn) {
    leaf.turns.generate(rules, position);
    evaluator.evaluate_one(leaf);
    for (const float output : {leaf.value, leaf.logits.front(), leaf.logits.back()})
      put(outputs, std::round(100 * output) + 0.0F);  // The sum makes -0 into 0.
    position = play(position, leaf.turns[turn]);
  }
  return crc32c(outputs);
}

}  // namespace

AnyModel::AnyModel(const std::string& name) : name_(name) {
  if (name.starts_with(kFunctionPrefix)) {
    outside_ = NamedFunction::find(name);
  } else if (const Path path = model_path(name); is_onnx(path)) {
    onnx_ = read_onnx(path).bytes;
    const OnnxNetwork network = open_onnx(onnx_, path);
    outside_ = network.evaluator;
    has_potentials_ = network.has_potentials;
    if (network.rules) rules_ = split_rules(*network.rules);
  } else {
    own_.emplace(name);
    rules_ = own_->weights().rules;
    has_potentials_ = own_->has_potentials();
  }
}

void AnyModel::check(Inference inference, Device device) const {
  if (own_) {
    check_inference(own_->weights().shape, inference);
  } else if (inference != Inference::kAuto || device == Device::kCuda) {
    throw Error("{}: inference and device are for Gipfel's own networks; leave them out", name_);
  }
}

std::shared_ptr<const Evaluator> AnyModel::evaluator(Inference inference, Device device) const {
  check(inference, device);
  return own_ ? own_evaluator(*own_, inference, device) : outside_;
}

std::string AnyModel::bytes(Inference inference, Device device) const {
  if (own_) {
    std::string out = network_bytes(own_->weights(), inference, device, Storage::kFloat);
    // The other process reads its own copy of the shipped file for potentials.
    if (own_->is_shipped()) out.front() = static_cast<char>(Format::kShipped);
    return out;
  }
  std::string out{static_cast<char>(Format::kOnnx)};
  put_sized(out, name_);
  return out + onnx_;
}

uint32_t network_checksum(const std::string& name) {
  if (name.starts_with(kFunctionPrefix)) return outputs_checksum(*NamedFunction::find(name));
  const Path path = model_path(name);
  return is_onnx(path) ? read_onnx(path).checksum : crc32c(read_file(path, kMaxTensorFileBytes));
}

std::string network_bytes(const Model& model, Inference inference, Device device, Storage storage) {
  const std::string header{static_cast<char>(Format::kOwn), static_cast<char>(inference),
                           static_cast<char>(device)};
  return header + encode_safetensors(to_tensor_file(model, storage));
}

std::shared_ptr<const Evaluator> read_network(ByteReader& reader) {
  const auto format = static_cast<Format>(reader.get<uint8_t>());
  if (format == Format::kOnnx) {
    const Path path = reader.sized();
    return open_onnx(reader.rest(), path).evaluator;
  }
  const auto inference = static_cast<Inference>(reader.get<uint8_t>());
  const auto device = static_cast<Device>(reader.get<uint8_t>());
  const LoadedModel model(from_tensor_file(decode_safetensors(reader.rest())),
                          format == Format::kShipped ? kDefaultModel : "");
  return own_evaluator(model, inference, device);
}

}  // namespace gipfel
