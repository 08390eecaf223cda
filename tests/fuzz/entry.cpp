#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/files.h"
#include "tests/fuzz/targets.h"

// libFuzzer's way in. GIPFEL_FUZZ names the target, whose seeds are written to a folder of that
// name.
namespace {

const gipfel::FuzzTarget* target = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  using namespace gipfel;
  const char* const name = std::getenv("GIPFEL_FUZZ");
  const auto found =
      std::ranges::find(fuzz_targets(), name != nullptr ? name : "", &FuzzTarget::name);
  if (found == fuzz_targets().end()) throw Error("GIPFEL_FUZZ names no target");
  target = &*found;
  for (int number = 0; const std::string& seed : target->seeds())
    write_atomically(Path(target->name) / fmt::format("seed-{}", ++number), seed);
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    target->parse({reinterpret_cast<const char*>(data), size});
  } catch (const gipfel::Error&) {
    return 0;
  }
  return 0;
}
