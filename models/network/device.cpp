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
  if (torch::cuda::is_available()) return Device::kCuda;
  if (wanted == Device::kAuto) return Device::kCpu;
  throw Error(
      "device is cuda, but LibTorch finds no CUDA GPU. Set device to cpu; or check the driver with "
      "nvidia-smi, and run with GIPFEL_CUDA=1 set to build on CUDA LibTorch");
}

bool has_fast_bf16(Device device) {
  if (device == Device::kCuda) return true;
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
