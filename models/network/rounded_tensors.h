#pragma once

#include "models/network/safetensors.h"

// A file may hold a tensor as integers, with their scales in the tensor `NAME.scales`. The scales
// have the tensor's last dimensions, and repeat along it.
namespace gipfel {

// The scales must be such that every integer fits the type.
void store_rounded(Tensors& tensors, const std::string& name, const Tensor& scales,
                   ElementType type);
// Rounds each table of three dimensions to 8 bits, and each matrix to 16.
void store_compactly(Tensors& tensors);
// Turns every rounded tensor back into floats.
void restore_rounded(Tensors& tensors);

}  // namespace gipfel
