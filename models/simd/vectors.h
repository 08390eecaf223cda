// This header defines vector types, and operations that Highway lacks, for each instruction set.
#if defined(GIPFEL_MODELS_SIMD_VECTORS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GIPFEL_MODELS_SIMD_VECTORS_H
#undef GIPFEL_MODELS_SIMD_VECTORS_H
#else
#define GIPFEL_MODELS_SIMD_VECTORS_H
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::ScalableTag<int32_t>;
using Shorts = hn::ScalableTag<int16_t>;
using Floats = hn::ScalableTag<float>;
using WordVector = hn::Vec<Words>;
inline constexpr int kWordLanes = static_cast<int>(hn::MaxLanes(Words()));
inline constexpr int kShortLanes = static_cast<int>(hn::MaxLanes(Shorts()));

using Vector = hn::Vec<Floats>;

HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, Floats(), to); }
HWY_INLINE void add_to(float* to, Vector value) { store(hn::Add(load(to), value), to); }
HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }
// Every loop over the width goes two vectors at a time, which is a whole row at the least width.
template <typename Work>
HWY_INLINE void for_columns(int width, const Work& work) {
  for (int column = 0; column < width; column += 2 * kWordLanes) {
    work(column);
    work(column + kWordLanes);
  }
}

// add_dot_products adds the dot product of four inputs (0 to 127) and four weights in each word.
// Highway has no such operation in the oldest version that we support. x86 without VNNI keeps two
// 16-bit sums a word, which widen() adds up; elsewhere the sums are whole from the start.
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSSE3
inline constexpr bool kHasShortSums = true;

HWY_INLINE WordVector add_dot_products(WordVector sums, WordVector inputs, WordVector weights) {
#if HWY_TARGET == HWY_AVX3
  sums.raw = _mm512_add_epi16(sums.raw, _mm512_maddubs_epi16(inputs.raw, weights.raw));
#elif HWY_TARGET == HWY_AVX2
  sums.raw = _mm256_add_epi16(sums.raw, _mm256_maddubs_epi16(inputs.raw, weights.raw));
#else
  sums.raw = _mm_add_epi16(sums.raw, _mm_maddubs_epi16(inputs.raw, weights.raw));
#endif
  // Without this barrier, GCC does all of a tile's multiplications first, and runs out of
  // registers.
  asm volatile("" : "+v"(sums.raw));
  return sums;
}

HWY_INLINE WordVector widen(WordVector sums) {
#if HWY_TARGET == HWY_AVX3
  return {_mm512_madd_epi16(sums.raw, _mm512_set1_epi16(1))};
#elif HWY_TARGET == HWY_AVX2
  return {_mm256_madd_epi16(sums.raw, _mm256_set1_epi16(1))};
#else
  return {_mm_madd_epi16(sums.raw, _mm_set1_epi16(1))};
#endif
}
#else
inline constexpr bool kHasShortSums = false;

HWY_INLINE WordVector add_dot_products(WordVector sums, WordVector inputs, WordVector weights) {
#if HWY_TARGET == HWY_AVX3_DL
  // Highway 1.0 checks the CPU for this instruction, but does not let the compiler use it.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(inputs.raw), "v"(weights.raw));
  return sums;
#elif HWY_TARGET == HWY_WASM
  const auto even_inputs = hn::And(inputs, hn::Set(Words(), 0x00FF00FF)).raw;
  const auto even_weights = wasm_i16x8_shr(wasm_i16x8_shl(weights.raw, 8), 8);
  const WordVector even{wasm_i32x4_dot_i16x8(even_inputs, even_weights)};
  const WordVector odd{
      wasm_i32x4_dot_i16x8(wasm_u16x8_shr(inputs.raw, 8), wasm_i16x8_shr(weights.raw, 8))};
  return hn::Add(sums, hn::Add(even, odd));
#elif HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_EMU128 && HWY_TARGET != HWY_SCALAR
  const int8x16_t left = vreinterpretq_s8_s32(inputs.raw);
  const int8x16_t right = vreinterpretq_s8_s32(weights.raw);
  const int16x8_t pairs =
      vpaddq_s16(vmull_s8(vget_low_s8(left), vget_low_s8(right)), vmull_high_s8(left, right));
  return WordVector(vpadalq_s16(sums.raw, pairs));
#else
  const auto product = [&]<int Shift>() {
    return hn::Mul(hn::ShiftRight<24>(hn::ShiftLeft<Shift>(inputs)),
                   hn::ShiftRight<24>(hn::ShiftLeft<Shift>(weights)));
  };
  return hn::Add(hn::Add(hn::Add(sums, product.operator()<0>()), product.operator()<8>()),
                 hn::Add(product.operator()<16>(), product.operator()<24>()));
#endif
}

HWY_INLINE WordVector widen(WordVector sums) { return sums; }
#endif

// Each word is the sum of the products of two pairs of shorts.
HWY_INLINE WordVector pair_products(const int16_t* first, const int16_t* second) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(Words(), first[0] * second[0] + first[1] * second[1]);
#else
  auto rest = hn::Zero(Words());
  const auto sums = hn::ReorderWidenMulAccumulate(
      Words(), hn::Load(Shorts(), first), hn::Load(Shorts(), second), hn::Zero(Words()), rest);
  return hn::Add(sums, rest);
#endif
}

// Stores 32 words that each fit a byte: `words(0)` has the first, `words(kWordLanes)` the next.
template <typename Source>
HWY_INLINE void store_as_bytes(const Source& words, uint8_t* to) {
#if HWY_TARGET == HWY_AVX2
  const __m256i mixed = _mm256_packus_epi16(_mm256_packs_epi32(words(0).raw, words(8).raw),
                                            _mm256_packs_epi32(words(16).raw, words(24).raw));
  _mm256_storeu_si256(
      reinterpret_cast<__m256i*>(to),
      _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
#else
  const hn::Rebind<uint8_t, Words> narrow;
  for (int i = 0; i < 32; i += kWordLanes)
    hn::StoreU(hn::DemoteTo(narrow, words(i)), narrow, to + i);
#endif
}

// Lane i is the sum of the lanes of `vector(first + i)`. This is far quicker than summing each
// vector alone.
template <int Count = kWordLanes, typename Tag, typename Source>
HWY_INLINE hn::Vec<Tag> lane_sums(Tag tag, int first, const Source& vector) {
#if HWY_TARGET == HWY_AVX2
  // Only the last step crosses the vector's halves, which is slow.
  const hn::Repartition<uint64_t, Tag> pairs;
  const auto of_two = [&](int at) HWY_ATTR {
    const auto a = vector(at);
    const auto b = vector(at + 1);
    return hn::BitCast(pairs,
                       hn::Add(hn::InterleaveLower(tag, a, b), hn::InterleaveUpper(tag, a, b)));
  };
  const auto of_four = [&](int at) HWY_ATTR {
    const auto a = of_two(at);
    const auto b = of_two(at + 2);
    return hn::Add(hn::BitCast(tag, hn::InterleaveLower(pairs, a, b)),
                   hn::BitCast(tag, hn::InterleaveUpper(pairs, a, b)));
  };
  const auto low = of_four(first);
  const auto high = of_four(first + 4);
  return hn::Add(hn::ConcatLowerLower(tag, high, low), hn::ConcatUpperUpper(tag, high, low));
#elif HWY_TARGET != HWY_SCALAR
  if constexpr (Count > 1) {
    const auto low = lane_sums<Count / 2>(tag, first, vector);
    const auto high = lane_sums<Count / 2>(tag, first + Count / 2, vector);
    return hn::Add(hn::ConcatEven(tag, high, low), hn::ConcatOdd(tag, high, low));
  }
#endif
  (void)tag;
  return vector(first);
}

}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
