#include "training/checkpoint.h"

#include "base/checksum.h"
#include "base/numbers.h"

namespace gipfel {
namespace {

constexpr auto kFormat = "gipfel-checkpoint";
constexpr auto kMeanPrefix = "adamw.mean.";
constexpr auto kSquarePrefix = "adamw.square.";

Tensors extract_moments(TensorFile& file, const NetworkShape& shape, const std::string& prefix) {
  Tensors moments;
  for (const TensorSpec& spec : tensor_specs(shape)) {
    auto node = file.tensors.extract(prefix + spec.name);
    if (!node || node.mapped().shape != spec.shape) {
      throw Error("tensor '{}{}' is missing or misshapen", prefix, spec.name);
    }
    moments[spec.name] = std::move(node.mapped());
  }
  return moments;
}

}  // namespace

void save_checkpoint(const Path& path, Checkpoint checkpoint) {
  TensorFile file = to_tensor_file(std::move(checkpoint.model));
  file.metadata["model_format"] = file.text("format");
  file.metadata["model_version"] = file.text("version");
  file.set_format(kFormat, static_cast<int>(parse_integer(file.text("version"))));
  file.metadata["steps"] = std::to_string(checkpoint.optimiser.steps);
  file.metadata["progress"] = checkpoint.progress;
  for (auto& [name, tensor] : checkpoint.optimiser.means)
    file.tensors[kMeanPrefix + name] = std::move(tensor);
  for (auto& [name, tensor] : checkpoint.optimiser.squares)
    file.tensors[kSquarePrefix + name] = std::move(tensor);
  file.metadata[kChecksumKey] = kBlankChecksum;
  std::string bytes = encode_safetensors(file);
  fill_in_checksum(bytes);
  write_keeping_previous(path, bytes);
}

Checkpoint load_checkpoint(const Path& path) {
  std::string bytes = read_file(path, 3 * kMaxTensorFileBytes);
  return with_place(path.string(), [&] {
    TensorFile file = decode_safetensors(bytes);
    file.expect_format(kFormat, kCheckpointVersion);
    verify_checksum(bytes);
    const NetworkShape shape = parse_shape(file.text("network"));
    Checkpoint checkpoint;
    checkpoint.progress = file.text("progress");
    checkpoint.optimiser = {parse_integer(file.text("steps")),
                            extract_moments(file, shape, kMeanPrefix),
                            extract_moments(file, shape, kSquarePrefix)};
    file.metadata["format"] = file.text("model_format");
    file.metadata["version"] = file.text("model_version");
    checkpoint.model = from_tensor_file(std::move(file));
    return checkpoint;
  });
}

}  // namespace gipfel
