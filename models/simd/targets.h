#pragma once

// This header is included before Highway, to choose the instruction sets that kernels are compiled
// for. The sets left out would add compile time and nothing else, or have vectors that cannot be
// array elements.
#define HWY_WANT_AVX3_DL 1
#include <hwy/base.h>
#if HWY_MAJOR > 1 || HWY_MINOR >= 2 || __has_include(<hwy/abort.h>)
#define HWY_DISABLED_TARGETS                                                                \
  (~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSSE3 | HWY_SSE2 | HWY_ALL_NEON | HWY_EMU128 | \
     HWY_SCALAR | HWY_WASM))
#else
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
