// This header computes the spots' and pushes' units in 16 bits, for each instruction set.
#if defined(GIPFEL_MODELS_LINE_INT16_UNITS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GIPFEL_MODELS_LINE_INT16_UNITS_H
#undef GIPFEL_MODELS_LINE_INT16_UNITS_H
#else
#define GIPFEL_MODELS_LINE_INT16_UNITS_H
#endif

#include <hwy/highway.h>

#include "models/line/int8_kernels.h"
#include "models/line/unit_scales.h"
#include "models/simd/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {

HWY_INLINE void sum_counters(const int16_t* table, const LineFeatures& features, int16_t* sums) {
  const Shorts d;
  for (int column = 0; column < kCounterWidth; column += kShortLanes) {
    const auto vector = [&](int row)
                            HWY_ATTR { return hn::Load(d, table + row * kCounterWidth + column); };
    auto sum = hn::Zero(d);
    for (const int row : features.counters().first<kCounterCount>())
      sum = hn::Add(sum, vector(row));
    for (const int row : features.counters().subspan(kCounterCount))
      sum = hn::Add(sum, vector(row));
    hn::Store(hn::Max(sum, hn::Zero(d)), d, sums + column);
  }
}

// The sums are read as unsigned, since a pool needs all 16 bits.
HWY_INLINE void dequantise_inputs(std::span<const int16_t> sums, const float* factors,
                                  float* inputs) {
  const hn::Rebind<uint16_t, Words> narrow;
  for (size_t i = 0; i < sums.size(); i += kWordLanes) {
    const auto sum =
        hn::PromoteTo(Words(), hn::Load(narrow, reinterpret_cast<const uint16_t*>(&sums[i])));
    hn::Store(hn::Mul(hn::ConvertTo(Floats(), sum), hn::Load(Floats(), factors + i)), Floats(),
              inputs + i);
  }
}

// Returns the offset of the vector for a line's lowest spot in its row, and the step to the next. A
// reversed pattern's row is read backwards, so that the spots are known at compile time.
template <int Width>
HWY_INLINE std::pair<ptrdiff_t, ptrdiff_t> row_walk(LineFeatures::LineLookup line, int length) {
  const ptrdiff_t is_reversed = line.push & 1;
  return {is_reversed * (length - 1) * Width, Width - 2 * Width * is_reversed};
}

// Holds one position's units, as [kUnitCount, Width].
template <int Width>
class Int16Units {
 public:
  HWY_INLINE void compute(const Int8Network& network, const LineFeatures& features) {
    add_lines<0>(network, features);
    for (const LineFeatures::MarkedSpot& spot : features.marked()) {
      for (const size_t row : spot.rows()) add_to_spot<1>(spot.unit, &network.marks[row * Width]);
    }
    add_lines<1>(network, features);
    add_lines<2>(network, features);
    compute_pushes_of_length<4>(network, features);
    compute_pushes_of_length<5>(network, features);
    compute_pushes_of_length<6>(network, features);
    compute_pushes_of_length<7>(network, features);
    clear(kSpotCount, kSpareUnit + 1);
    clear(push_unit(kPushCount), push_unit(kPushCount));
  }

  // Writes the first dense layer's inputs.
  HWY_INLINE void pool(const Int8Network& network, const LineFeatures& features, float* inputs) {
    const Shorts d;
    alignas(kCacheLine) std::array<int16_t, dense_inputs(Width)> sums;
    sum_counters(network.counters.data(), features, sums.data());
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
    dequantise_inputs(sums, network.input_factors.data(), inputs);
  }

  // A query in 16 bits, whose real values are its numbers times its scale.
  struct Query {
    alignas(kCacheLine) std::array<int16_t, Width> numbers;
    float scale;

    HWY_INLINE explicit Query(const float* values) {
      constexpr float kLimit = 65000.0F / Width;
      const Floats f;
      auto largest = hn::Set(f, 1e-30F);
      for (int i = 0; i < Width; i += kWordLanes)
        largest = hn::Max(largest, hn::Abs(hn::Load(f, values + i)));
      scale = hn::GetLane(hn::MaxOfLanes(f, largest)) * (1 / kLimit);
      const hn::Rebind<int16_t, Words> narrow;
      for (int i = 0; i < Width; i += kWordLanes) {
        const auto scaled = hn::NearestInt(hn::Mul(hn::Load(f, values + i), hn::Set(f, 1 / scale)));
        hn::Store(hn::DemoteTo(narrow, scaled), narrow, &numbers[i]);
      }
    }
  };

  // Writes each spot's, or each push's, dot product with a query. The sums are in integers, so
  // that the order does not matter.
  HWY_INLINE void score(int first_unit, const Query& query, float* scores) {
    const Floats f;
    const auto products = [&](int unit) HWY_ATTR {
      auto sum = pair_products(at(unit), query.numbers.data());
      for (int i = 2 * kWordLanes; i < Width; i += 2 * kWordLanes)
        sum = hn::Add(sum, pair_products(at(unit) + i, &query.numbers[i]));
      return sum;
    };
    for (int unit = first_unit; unit < first_unit + (first_unit == 0 ? kSpareUnit + 1 : kPushCount);
         unit += kWordLanes) {
      hn::Store(
          hn::Mul(hn::ConvertTo(f, lane_sums(Words(), unit, products)), hn::Set(f, query.scale)), f,
          scores + unit);
    }
  }

 private:
  // This many vectors are worked on together, in registers.
  static constexpr int kVectors = std::min(4, (Width % 64 == 0 ? 64 : 32) / kShortLanes);
  static constexpr int kColumns = kVectors * kShortLanes;

  HWY_INLINE int16_t* at(size_t unit) { return values_.data() + unit * Width; }

  // Zeroes the units from `first` to the end of the vector of units that `score` reads before
  // `end`.
  HWY_INLINE void clear(int first, int end) {
    const int units = (end + kWordLanes - 1) / kWordLanes * kWordLanes - first;
#pragma GCC unroll 16
    for (int i = 0; i < units * Width; i += kShortLanes)
      hn::Store(hn::Zero(Shorts()), Shorts(), at(first) + i);
  }

  HWY_INLINE static const int16_t* row_of(const Int8Network& network,
                                          const LineFeatures::LineLookup& line) {
    return network.patterns.data() + size_t{line.row} * kSlots * Width;
  }

  // The first direction's vector starts a spot's sum, and the last one's ends it.
  template <int Direction>
  HWY_INLINE void add_to_spot(size_t unit, const int16_t* vector) {
    const Shorts d;
    for (int column = 0; column < Width; column += kShortLanes) {
      auto sum = hn::Load(d, vector + column);
      if constexpr (Direction > 0) sum = hn::Add(sum, hn::Load(d, at(unit) + column));
      if constexpr (Direction == 2) sum = hn::Max(sum, hn::Zero(d));
      hn::Store(sum, d, at(unit) + column);
    }
  }

  template <int Direction>
  HWY_INLINE void add_lines(const Int8Network& network, const LineFeatures& features) {
#pragma GCC unroll 21
    for (int line = 0; line < kLineCount; ++line) {
      if (kLines[line].direction != Direction) continue;
      const int16_t* const row = row_of(network, features.lines[line]);
      const int length = kRays[2 * line].length;
      const auto [first, step] = row_walk<Width>(features.lines[line], length);
#pragma GCC unroll 7
      for (int place = 0; place < length; ++place)
        add_to_spot<Direction>(kRays[2 * line].spots[place], row + first + place * step);
    }
  }

  // Unrolled over the lines too, the code would outgrow the CPU's cache of decoded instructions.
  template <int Length>
  HWY_INLINE void compute_pushes_of_length(const Int8Network& network,
                                           const LineFeatures& features) {
    constexpr const UnitList& kPushes = kUnitsByKind[kSpotKinds + Length - kShortestLine];
#pragma GCC unroll 1
    for (int i = 0; i < kPushes.count; i += 2) {
      const LineFeatures::LineLookup& line =
          features.lines[(kPushes.units[i] - size_t{kFirstPushUnit}) / 2];
      for (int column = 0; column < Width; column += kColumns)
        compute_pushes<Length>(row_of(network, line) + column, line.push, column);
    }
  }

  template <int Length>
  HWY_INLINE void compute_pushes(const int16_t* row, size_t push, int column) {
    const Shorts d;
    const auto slot = [&](int number, int v)
                          HWY_ATTR { return hn::Load(d, row + number * Width + v * kShortLanes); };
    hn::Vec<Shorts> forward[kVectors];
    hn::Vec<Shorts> backward[kVectors];
    for (int v = 0; v < kVectors; ++v) {
      forward[v] = slot(kForwardSlot, v);
      backward[v] = slot(kBackwardSlot, v);
    }
    const Ray& ray = kRays[push];
#pragma GCC unroll 7
    for (int place = 0; place < Length; ++place) {
      for (int v = 0; v < kVectors; ++v) {
        const auto spot = hn::Load(d, at(ray.spots[place]) + column + v * kShortLanes);
        forward[v] =
            hn::Add(forward[v], hn::MulFixedPoint15(spot, slot(kForwardSlot + 1 + place, v)));
        backward[v] =
            hn::Add(backward[v], hn::MulFixedPoint15(spot, slot(kBackwardSlot + 1 + place, v)));
      }
    }
    for (int v = 0; v < kVectors; ++v) {
      hn::Store(hn::Max(forward[v], hn::Zero(d)), d,
                at(kFirstPushUnit + push) + column + v * kShortLanes);
      hn::Store(hn::Max(backward[v], hn::Zero(d)), d,
                at(kFirstPushUnit + (push ^ 1)) + column + v * kShortLanes);
    }
  }

  alignas(kCacheLine) std::array<int16_t, kUnitCount * Width> values_;
};

}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
