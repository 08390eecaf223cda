// The spots' and pushes' units in 16 bits, once for each instruction set.
#if defined(GIPFEL_MODELS_LINE_INT16_UNITS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GIPFEL_MODELS_LINE_INT16_UNITS_H
#undef GIPFEL_MODELS_LINE_INT16_UNITS_H
#else
#define GIPFEL_MODELS_LINE_INT16_UNITS_H
#endif

#include <hwy/highway.h>

#include "models/line/int8_kernels.h"
#include "models/line/unit_steps.h"
#include "models/simd/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {

// One position's, as [kUnitCount, Width].
template <int Width>
class Int16Units {
 public:
  HWY_INLINE void compute(const Int8Network& network, const LineFeatures& features) {
    compute_spots(network, features);
    for (const LineFeatures::Reading& line : features.lines) {
      for (int column = 0; column < Width; column += kColumns)
        compute_pushes(row_of(network, line) + column, line.push, column);
    }
    std::fill(at(kSpotCount), at(kFirstPushUnit), 0);
    std::fill(at(push_unit(kPushCount)), at(kUnitCount), 0);
  }

  // The first dense layer's inputs.
  HWY_INLINE void pool(const Int8Network& network, const LineFeatures& features, float* inputs) {
    const Shorts d;
    alignas(kCacheLine) std::array<int16_t, dense_inputs(Width)> sums;
    for (int column = 0; column < kCounterWidth; column += kShortLanes) {
      auto sum = hn::Zero(d);
      for (const int row : features.counters())
        sum = hn::Add(sum, hn::Load(d, &network.counters[row * kCounterWidth + column]));
      hn::Store(hn::Max(sum, hn::Zero(d)), d, &sums[column]);
    }
    const auto share = hn::Set(d, int16_t{32768 / kPoolDivisor});
    for (int column = 0; column < Width; column += kShortLanes) {
#pragma GCC unroll 10
      for (int kind = 0; kind < kKindCount; ++kind) {
        auto sum = hn::Zero(d);
        const int count =
            kUnitsByKind[kind].count;  // GCC 12 cannot unroll with a call as the bound.
#pragma GCC unroll 12
        for (int i = 0; i < count; ++i)
          sum = hn::Add(sum, hn::MulFixedPoint15(
                                 hn::Load(d, at(kUnitsByKind[kind].units[i]) + column), share));
        hn::Store(sum, d, &sums[kCounterWidth + kind * Width + column]);
      }
    }
    const hn::Rebind<uint16_t, Words> narrow;  // Twelve eighths of a unit need all 16 bits.
    for (int i = 0; i < dense_inputs(Width); i += kWordLanes) {
      const auto sum =
          hn::PromoteTo(Words(), hn::Load(narrow, reinterpret_cast<const uint16_t*>(&sums[i])));
      hn::Store(
          hn::Mul(hn::ConvertTo(Floats(), sum), hn::Load(Floats(), &network.input_factors[i])),
          Floats(), inputs + i);
    }
  }

  // The products of the spots, or of the pushes, with a query. They are summed as whole numbers, so
  // that the order does not matter.
  HWY_INLINE void score(int first_unit, const float* query, float* scores) {
    constexpr float kQueryLimit = 65000.0F / Width;
    const Floats f;
    auto largest = hn::Set(f, 1e-30F);
    for (int i = 0; i < Width; i += kWordLanes)
      largest = hn::Max(largest, hn::Abs(hn::Load(f, query + i)));
    const float step = hn::GetLane(hn::MaxOfLanes(f, largest)) * (1 / kQueryLimit);
    alignas(kCacheLine) std::array<int16_t, Width> rounded;
    const hn::Rebind<int16_t, Words> narrow;
    for (int i = 0; i < Width; i += kWordLanes) {
      const auto scaled = hn::NearestInt(hn::Mul(hn::Load(f, query + i), hn::Set(f, 1 / step)));
      hn::Store(hn::DemoteTo(narrow, scaled), narrow, &rounded[i]);
    }
    const auto products = [&](int unit) HWY_ATTR {
      auto sum = pair_products(at(unit), rounded.data());
      for (int i = 2 * kWordLanes; i < Width; i += 2 * kWordLanes)
        sum = hn::Add(sum, pair_products(at(unit) + i, &rounded[i]));
      return sum;
    };
    for (int unit = first_unit; unit < first_unit + (first_unit == 0 ? kSpareUnit + 1 : kPushCount);
         unit += kWordLanes) {
      hn::Store(hn::Mul(hn::ConvertTo(f, lane_sums(Words(), unit, products)), hn::Set(f, step)), f,
                scores + unit);
    }
  }

 private:
  // Vectors that are worked on together, in registers.
  static constexpr int kVectors = std::min(4, (Width % 64 == 0 ? 64 : 32) / kShortLanes);
  static constexpr int kColumns = kVectors * kShortLanes;

  HWY_INLINE int16_t* at(int unit) { return values_.data() + unit * Width; }

  HWY_INLINE static const int16_t* row_of(const Int8Network& network,
                                          const LineFeatures::Reading& line) {
    return network.patterns.data() + line.row * kSlots * Width;
  }

  HWY_INLINE void compute_spots(const Int8Network& network, const LineFeatures& features) {
    const Shorts d;
    // Each line's vector for its lowest spot, and the way to the next.
    std::array<const int16_t*, kLineCount> firsts;
    std::array<ptrdiff_t, kLineCount> strides;
#pragma GCC unroll 21
    for (int line = 0; line < kLineCount; ++line) {
      const int reversed = features.lines[line].push & 1;
      firsts[line] =
          row_of(network, features.lines[line]) + reversed * (kLanes[2 * line].length - 1) * Width;
      strides[line] = Width - 2 * Width * reversed;
    }
    const auto sum_of = [&](int spot, int column) HWY_ATTR {
      const auto part = [&](const Crossing& crossing) HWY_ATTR {
        return hn::Load(
            d, firsts[crossing.line] + crossing.places[0] * strides[crossing.line] + column);
      };
      return hn::Add(hn::Add(part(kCrossings[spot][0]), part(kCrossings[spot][1])),
                     part(kCrossings[spot][2]));
    };
#pragma GCC unroll 37
    for (int spot = 0; spot < kSpotCount; ++spot) {
      for (int column = 0; column < Width; column += kShortLanes)
        hn::Store(hn::Max(sum_of(spot, column), hn::Zero(d)), d, at(spot) + column);
    }
    for (const LineFeatures::MarkedSpot& spot : features.marked()) {
      hn::Vec<Shorts> sums[Width / kShortLanes];
      for (int v = 0; v < Width / kShortLanes; ++v) sums[v] = sum_of(spot.unit, v * kShortLanes);
      for (const int row : spot.rows()) {
        for (int v = 0; v < Width / kShortLanes; ++v)
          sums[v] = hn::Add(sums[v], hn::Load(d, &network.marks[row * Width + v * kShortLanes]));
      }
      for (int v = 0; v < Width / kShortLanes; ++v)
        hn::Store(hn::Max(sums[v], hn::Zero(d)), d, at(spot.unit) + v * kShortLanes);
    }
  }

  HWY_INLINE void compute_pushes(const int16_t* row, int push, int column) {
    const Shorts d;
    const auto slot = [&](int number, int v)
                          HWY_ATTR { return hn::Load(d, row + number * Width + v * kShortLanes); };
    hn::Vec<Shorts> forward[kVectors];
    hn::Vec<Shorts> backward[kVectors];
    for (int v = 0; v < kVectors; ++v) {
      forward[v] = slot(kForwardSlot, v);
      backward[v] = slot(kBackwardSlot, v);
    }
    const Lane& lane = kLanes[push];
    for (int place = 0; place < lane.length; ++place) {
      for (int v = 0; v < kVectors; ++v) {
        const auto spot = hn::Load(d, at(lane.spots[place]) + column + v * kShortLanes);
        forward[v] =
            hn::Add(forward[v], hn::MulFixedPoint15(spot, slot(kForwardSlot + 1 + place, v)));
        backward[v] =
            hn::Add(backward[v], hn::MulFixedPoint15(spot, slot(kBackwardSlot + 1 + place, v)));
      }
    }
    for (int v = 0; v < kVectors; ++v) {
      hn::Store(hn::Max(forward[v], hn::Zero(d)), d,
                at(push_unit(push)) + column + v * kShortLanes);
      hn::Store(hn::Max(backward[v], hn::Zero(d)), d,
                at(push_unit(push ^ 1)) + column + v * kShortLanes);
    }
  }

  alignas(kCacheLine) std::array<int16_t, kUnitCount * Width> values_;
};

}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
