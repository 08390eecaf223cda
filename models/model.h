#pragma once

#include "models/network/family.h"

namespace gipfel {

inline constexpr int kModelVersion = 3;
// Returns the oldest version of the format that can hold such a model, in which it is written.
int model_version(const NetworkShape& shape);

TensorSpecs tensor_specs(const NetworkShape& shape);
Model random_model(const NetworkShape& shape, uint64_t seed);

// Whether both shapes are of one family that can grow, and `to` is nowhere smaller.
bool can_grow(const NetworkShape& from, const NetworkShape& to);
// Returns a larger network with the same outputs. `can_grow` must hold.
Model grown(const Model& model, const NetworkShape& shape, uint64_t seed);

// Throws unless the family has int8 inference, with the command that distils the model at `path`.
void require_int8(const Model& model, const Path& path);

// Throws unless the tensors are the ones that the shape calls for, and are finite.
void check_model(const Model& model);

enum class Storage : uint8_t {
  kFloat,
  kQuantised,  // The large tables are stored as the int8 evaluator holds them, in half the size.
  kCompact,    // They have 8 bits, in a quarter of the size. The outputs change a little.
};

// Both conversions call check_model.
TensorFile to_tensor_file(Model model, Storage storage = Storage::kFloat);
Model from_tensor_file(TensorFile file);

void save_model(const Path& path, Model model, Storage storage = Storage::kFloat);
Model load_model(const Path& path);

// Only the file's extension decides this.
bool is_onnx(const Path& path);
// Splits the `rules` entry of a file's metadata into its rule sets.
std::vector<std::string> split_rules(std::string_view text);

}  // namespace gipfel
