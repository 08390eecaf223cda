#include "models/network/device.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <dlfcn.h>
#include <torch/cuda.h>
#include <torch/version.h>

#include <mutex>
#include <utility>

#include "base/error.h"

namespace gipfel {

Device resolve_device(Device wanted) {
  if (wanted == Device::kCpu) return wanted;
  if (gpu_count() > 0) return Device::kCuda;
  if (wanted == Device::kAuto) return Device::kCpu;
  throw Error(
      "LibTorch finds no CUDA GPU. Set device to cpu; or check the driver with "
      "nvidia-smi, and set GIPFEL_CUDA=1 or GIPFEL_PYTORCH=python3 to build on CUDA LibTorch");
}

int gpu_count() { return static_cast<int>(torch::cuda::device_count()); }

// This asks the driver, which LibTorch has loaded. LibTorch's own call needs the CUDA toolkit's
// headers.
int gpu_generation(int gpu) {
  constexpr int kComputeCapabilityMajor = 75;
  int major = 0;
  if (void* const driver = dlopen("libcuda.so.1", RTLD_LAZY)) {
    reinterpret_cast<int (*)(int)>(dlsym(driver, "cuInit"))(0);
    reinterpret_cast<int (*)(int*, int, int)>(dlsym(driver, "cuDeviceGetAttribute"))(
        &major, kComputeCapabilityMajor, gpu);
  }
  return major;
}

bool has_fast_bf16(Device device) {
  if (device == Device::kCuda) return gpu_generation(0) >= kFirstWithBf16;
#if defined(__x86_64__) && TORCH_VERSION_MAJOR >= 2
  return at::hasMKLDNN() && __builtin_cpu_supports("avx512bf16");
#else
  return false;
#endif
}

void keep_torch_on_this_thread() {
  thread_local bool done = false;
  if (std::exchange(done, true)) return;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  at::set_num_threads(1);
  at::init_num_threads();
  // OpenBLAS with its own thread pool, as Debian has it, does not listen to LibTorch.
  if (void* const limit = dlsym(RTLD_DEFAULT, "openblas_set_num_threads")) {
    reinterpret_cast<void (*)(int)>(limit)(1);
  }
}

}  // namespace gipfel
