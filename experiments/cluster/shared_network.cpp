#include "experiments/cluster/shared_network.h"

#include "experiments/cluster/messages.h"
#include "selfplay/cluster.h"

namespace gipfel {
namespace {

std::atomic<uint64_t> networks_made = 0;

}  // namespace

SharedNetwork::SharedNetwork(const Model& model, Inference inference, Device device,
                             Storage storage)
    : own_(make_evaluator(model, inference, device)), number_(++networks_made) {
  std::string bytes = begin_message(MessageType::kNetwork);
  put_varint(bytes, number_);
  put(bytes, static_cast<uint8_t>(inference));
  put(bytes, static_cast<uint8_t>(device));
  bytes += encode_safetensors(to_tensor_file(model, storage));
  message_ = std::make_shared<const std::string>(std::move(bytes));
}

std::shared_ptr<const Evaluator> SharedNetwork::read(ByteReader& reader) {
  const auto inference = static_cast<Inference>(reader.get<uint8_t>());
  const auto device = static_cast<Device>(reader.get<uint8_t>());
  return make_evaluator(from_tensor_file(decode_safetensors(reader.rest())), inference, device);
}

std::shared_ptr<const Evaluator> make_shared_evaluator(const Model& model, Inference inference,
                                                       Device device, Storage storage) {
  if (ClusterScope::current() == nullptr) return make_evaluator(model, inference, device);
  return std::make_shared<SharedNetwork>(model, inference, device, storage);
}

}  // namespace gipfel
