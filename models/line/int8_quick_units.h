// This header computes the quick network up to its dense layers, for each instruction set.
#if defined(GIPFEL_MODELS_LINE_INT8_QUICK_UNITS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GIPFEL_MODELS_LINE_INT8_QUICK_UNITS_H
#undef GIPFEL_MODELS_LINE_INT8_QUICK_UNITS_H
#else
#define GIPFEL_MODELS_LINE_INT8_QUICK_UNITS_H
#endif

#include <hwy/highway.h>

#include "models/line/int16_units.h"

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {

// Holds one position's sums for each spot, as [kSpotCount, Width].
template <int Width>
class QuickUnits {
 public:
  // Writes the first dense layer's inputs.
  HWY_INLINE void pool(const Int8Quick& network, const LineFeatures& features, float* inputs) {
    add_lines<0>(network, features);
    add_lines<1>(network, features);
    for (const LineFeatures::MarkedSpot& spot : features.marked())
      add_marks(network, features, spot);
    add_lines<2>(network, features);

    alignas(kCacheLine) std::array<int16_t, quick_inputs(Width)> sums;
    sum_counters(network.counters.data(), features, sums.data());
    const Shorts d;
    const hn::RebindToUnsigned<Shorts> u;
    for (int column = 0; column < Width; column += kShortLanes) {
#pragma GCC unroll 6
      for (int kind = 0; kind < kSpotKinds; ++kind) {
        auto sum = hn::Zero(u);
        const int count = kUnitsByKind[kind].count;
#pragma GCC unroll 12
        for (int i = 0; i < count; ++i) {
          const auto unit = hn::ShiftLeft<kQuickShift>(
              hn::Max(hn::Load(d, at(kUnitsByKind[kind].units[i]) + column), hn::Zero(d)));
          sum = hn::SaturatedAdd(sum, hn::BitCast(u, hn::MulFixedPoint15(unit, unit)));
        }
        hn::Store(hn::BitCast(d, sum), d, &sums[kCounterWidth + kind * Width + column]);
      }
    }
    dequantise_inputs(sums, network.input_factors.data(), inputs);
  }

 private:
  HWY_INLINE int16_t* at(size_t spot) { return sums_.data() + spot * Width; }

  HWY_INLINE static auto widened(const int8_t* weights) {
    return hn::PromoteTo(Shorts(), hn::Load(hn::Rebind<int8_t, Shorts>(), weights));
  }

  template <int Direction>
  HWY_INLINE void add_lines(const Int8Quick& network, const LineFeatures& features) {
    const Shorts d;
#pragma GCC unroll 21
    for (int line = 0; line < kLineCount; ++line) {
      if (kLines[line].direction != Direction) continue;
      const int length = kRays[2 * line].length;
      const int8_t* const row = &network.patterns[features.lines[line].row * kQuickSlots * Width];
      const auto [first, step] = row_walk<Width>(features.lines[line], length);
#pragma GCC unroll 7
      for (int place = 0; place < length; ++place) {
        int16_t* const to = at(kRays[2 * line].spots[place]);
        for (int column = 0; column < Width; column += kShortLanes) {
          auto sum = widened(row + first + place * step + column);
          if constexpr (Direction > 0) sum = hn::Add(sum, hn::Load(d, to + column));
          hn::Store(sum, d, to + column);
        }
      }
    }
  }

  HWY_INLINE void add_marks(const Int8Quick& network, const LineFeatures& features,
                            const LineFeatures::MarkedSpot& spot) {
    const Shorts d;
    for (const int mark : spot.rows()) {
      for (int column = 0; column < Width; column += kShortLanes) {
        auto sum = hn::Add(hn::Load(d, at(spot.unit) + column),
                           hn::Load(d, &network.marks[mark * Width + column]));
        if (is_gipf_mark(mark)) {
          features.for_each_crossing(spot.unit, [&](int row, int place) HWY_ATTR {
            const int slot = row * kQuickSlots + kFirstGipfSlot + place;
            sum = hn::Add(sum, widened(&network.patterns[slot * Width + column]));
          });
        }
        hn::Store(sum, d, at(spot.unit) + column);
      }
    }
  }

  alignas(kCacheLine) std::array<int16_t, kSpotCount * Width> sums_;
};

}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
