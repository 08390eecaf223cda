#pragma once

#include <cstdint>

namespace gipfel {

enum class Device : uint8_t { kAuto, kCpu, kCuda };

// Returns kCpu or kCuda. Throws if CUDA is asked for and there is no GPU.
Device resolve_device(Device wanted);

// Counts the GPUs that LibTorch can use, which CUDA_VISIBLE_DEVICES limits.
int gpu_count();
// Returns the major part of the GPU's compute capability: 7 for Volta and Turing, 8 for Ampere.
int gpu_generation(int gpu);
inline constexpr int kFirstWithFp16 = 7;
inline constexpr int kFirstWithBf16 = 8;

// Whether bf16 arithmetic is quicker than fp32 on the resolved device. kCuda means the first GPU.
bool has_fast_bf16(Device device);

// Keeps LibTorch and its BLAS on the calling thread, so that a run stays within its threads. Some
// builds keep the limit for each thread, so every thread calls this before it uses LibTorch.
void keep_torch_on_this_thread();

}  // namespace gipfel
