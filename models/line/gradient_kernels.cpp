#include "models/line/gradient_kernels.h"

#include "base/aligned.h"
#include "models/network/network_shape.h"
#include "models/simd/targets.h"

// Highway compiles what follows once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/line/gradient_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/simd/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace gipfel::HWY_NAMESPACE {
namespace {

HWY_INLINE Vector relu(Vector value) { return hn::Max(value, all(0)); }
HWY_INLINE Vector where_active(Vector unit, Vector value) {
  return hn::IfThenElseZero(hn::Gt(unit, all(0)), value);
}

HWY_INLINE void add_vector(float* to, const float* from, int width) {
  for_columns(width, [&](int c) HWY_ATTR { add_to(to + c, load(from + c)); });
}

HWY_INLINE void prefetch(const float* first, int count) {
  constexpr int kFloatsInLine = kCacheLine / sizeof(float);
  for (int i = 0; i < count; i += kFloatsInLine) __builtin_prefetch(first + i, 0, 2);
}

// The tables outgrow a core's own cache, so a position's rows are fetched while the position before
// it is worked on. A short line uses only the first slots of each part of its row.
HWY_INLINE void prefetch_row(const float* patterns, LineFeatures::LineLookup line, int width,
                             bool with_spots) {
  const float* const row = patterns + line.row * kSlots * width;
  const int length = kRays[line.push].length;
  if (with_spots) prefetch(row, length * width);
  prefetch(row + kForwardSlot * width, (1 + length) * width);
  prefetch(row + kBackwardSlot * width, (1 + length) * width);
}

// Sums each spot's vectors of patterns and of marks.
HWY_INLINE void sum_spots(const LineTables& tables, const LineFeatures& features, int row_slots,
                          int width, float* units) {
  for (int spot = 0; spot < kSpotCount; ++spot) {
    std::array<const float*, 3> parts{};
    size_t next = 0;
    features.for_each_crossing(spot, [&](int row, int place) {
      parts[next++] = tables.patterns + (row * row_slots + place) * width;
    });
    for_columns(width, [&](int c) HWY_ATTR {
      store(hn::Add(hn::Add(load(parts[0] + c), load(parts[1] + c)), load(parts[2] + c)),
            units + spot * width + c);
    });
  }
  features.for_each_mark([&](int spot, int row) HWY_ATTR {
    add_vector(units + spot * width, tables.marks + row * width, width);
  });
}

// This is the backward pass of sum_spots.
HWY_INLINE void spread_spots(const float* of_spots, const LineFeatures& features, int row_slots,
                             int width, const LineTables& gradients) {
  for (const LineFeatures::LineLookup& line : features.lines) {
    const Ray& ray = kRays[line.push];
    for (int place = 0; place < ray.length; ++place)
      add_vector(gradients.patterns + (line.row * row_slots + place) * width,
                 of_spots + ray.spots[place] * width, width);
  }
  features.for_each_mark([&](int spot, int row) HWY_ATTR {
    add_vector(gradients.marks + row * width, of_spots + spot * width, width);
  });
}

// Calls `visit(spot, slot)` with each of the quick network's slots that a GIPF piece adds.
HWY_INLINE void for_each_gipf_slot(const LineFeatures& features, const auto& visit) {
  features.for_each_mark([&](int spot, int mark) HWY_ATTR {
    if (!is_gipf_mark(mark)) return;
    features.for_each_crossing(spot, [&](int row, int place) HWY_ATTR {
      visit(spot, row * kQuickSlots + kFirstGipfSlot + place);
    });
  });
}

HWY_INLINE void prefetch_quick_rows(const float* patterns, const LineFeatures& features,
                                    int width) {
  for (const LineFeatures::LineLookup& line : features.lines)
    prefetch(patterns + line.row * kQuickSlots * width, kRays[line.push].length * width);
  for_each_gipf_slot(
      features, [&](int /*spot*/, int slot) HWY_ATTR { prefetch(patterns + slot * width, width); });
}

// Writes the first dense layer's inputs: the counters, and then each kind's sum of `unit_at`.
HWY_INLINE void pool(const LineTables& tables, const LineFeatures& features, int kinds, int width,
                     const auto& unit_at, float* inputs) {
  for_columns(kCounterWidth, [&](int c) HWY_ATTR {
    Vector sum = all(0);
    for (const int row : features.counters())
      sum = hn::Add(sum, load(tables.counters + row * kCounterWidth + c));
    store(relu(sum), inputs + c);
  });
  for (int kind = 0; kind < kinds; ++kind) {
    const UnitList& list = kUnitsByKind[kind];
    for_columns(width, [&](int c) HWY_ATTR {
      Vector sum = all(0);
      for (int i = 0; i < list.count; ++i) sum = hn::Add(sum, unit_at(list.units[i] * width + c));
      store(hn::Mul(sum, all(kPoolShare)), inputs + kCounterWidth + kind * width + c);
    });
  }
}

HWY_INLINE void add_counter_gradients(const LineFeatures& features, const LineKernels::Flow& flow,
                                      const LineTables& gradients) {
  for_columns(kCounterWidth, [&](int c) HWY_ATTR {
    const Vector gradient = where_active(load(flow.inputs + c), load(flow.input_gradients + c));
    for (const int row : features.counters())
      add_to(gradients.counters + row * kCounterWidth + c, gradient);
  });
}

template <int Width>
[[gnu::flatten]] void compute_units(const LineTables& tables, const LineFeatures& features,
                                    const LineFeatures& next, float* units, float* inputs) {
  const int width = Width > 0 ? Width : tables.width;
  sum_spots(tables, features, kSlots, width, units);
  for_columns(kSpotCount * width, [&](int c) HWY_ATTR { store(relu(load(units + c)), units + c); });

  for (const LineFeatures::LineLookup& line : features.lines) {
    const Ray& ray = kRays[line.push];
    prefetch_row(tables.patterns, next.lines[line.push / 2], width, true);
    for_columns(width, [&](int c) HWY_ATTR {
      const float* const row = tables.patterns + line.row * kSlots * width + c;
      Vector forward = load(row + kForwardSlot * width);
      Vector backward = load(row + kBackwardSlot * width);
      for (int place = 0; place < ray.length; ++place) {
        const Vector spot = load(units + ray.spots[place] * width + c);
        forward = hn::MulAdd(spot, load(row + (kForwardSlot + 1 + place) * width), forward);
        backward = hn::MulAdd(spot, load(row + (kBackwardSlot + 1 + place) * width), backward);
      }
      store(relu(forward), units + push_unit(line.push) * width + c);
      store(relu(backward), units + push_unit(line.push ^ 1) * width + c);
    });
  }

  pool(
      tables, features, kKindCount, width, [&](int at) HWY_ATTR { return load(units + at); },
      inputs);
}

template <int Width>
[[gnu::flatten]] void score_units(const float* units, const float* query, int any_width,
                                  float* scores) {
  const int width = Width > 0 ? Width : any_width;
  for (int first = 0; first < kFirstPushUnit; first += kWordLanes) {
    const auto products = [&](int unit) HWY_ATTR {
      Vector sum = all(0);
      for_columns(width, [&](int c) HWY_ATTR {
        sum = hn::MulAdd(load(units + unit * width + c), load(query + c), sum);
      });
      return sum;
    };
    store(lane_sums(Floats(), first, products), scores + first);
  }
}

template <int Width>
[[gnu::flatten]] void query_gradients(const float* units, const float* score_gradients,
                                      int any_width, float* gradients) {
  const int width = Width > 0 ? Width : any_width;
  for_columns(width, [&](int c) HWY_ATTR {
    Vector even = all(0);
    Vector odd = all(0);
    for (int i = 0; i < kPushCount; i += 2) {
      even = hn::MulAdd(load(units + i * width + c), all(score_gradients[i]), even);
      odd = hn::MulAdd(load(units + (i + 1) * width + c), all(score_gradients[i + 1]), odd);
    }
    store(hn::Add(even, odd), gradients + c);
  });
}

template <int Width>
[[gnu::flatten]] void add_gradients(const LineTables& tables, const LineFeatures& features,
                                    const LineFeatures& next, const LineKernels::Flow& flow,
                                    const LineTables& gradients) {
  const int width = Width > 0 ? Width : tables.width;
  std::array<std::pair<const float*, const float*>, kPlaneCount>
      planes;  // Each pairs queries with gradients.
  size_t used = 0;
  for (uint32_t rest = features.planes; rest != 0; rest &= rest - 1) {
    const int plane = std::countr_zero(rest);
    planes[used++] = {flow.heads + query_start(plane, width),
                      flow.score_gradients + plane * kUnitCount};
  }
  const float* const capture = flow.heads + capture_query(width);
  // A unit's gradient comes from its pool and from its scores.
  const auto gradient_of = [&](int unit, int c) HWY_ATTR {
    const int column = (unit < kFirstPushUnit ? 0 : width) + c;
    Vector sum = hn::Mul(load(flow.input_gradients + kCounterWidth + kUnitKinds[unit] * width + c),
                         all(kPoolShare));
    sum = hn::MulAdd(load(flow.heads + kFirstQuery + column), all(flow.score_gradients[unit]), sum);
    if (unit < kFirstPushUnit)
      sum = hn::MulAdd(load(capture + c), all(flow.capture_gradients[unit]), sum);
    for (size_t i = 1; i < used; ++i)
      sum = hn::MulAdd(load(planes[i].first + column), all(planes[i].second[unit]), sum);
    return sum;
  };
  HWY_ALIGN std::array<float, kSpotCount * kMaxWidth> of_spots;
  for (int spot = 0; spot < kSpotCount; ++spot)
    for_columns(width,
                [&](int c) HWY_ATTR { store(gradient_of(spot, c), &of_spots[spot * width + c]); });

  for (const LineFeatures::LineLookup& line : features.lines) {
    const Ray& ray = kRays[line.push];
    prefetch_row(tables.patterns, next.lines[line.push / 2], width, false);
    prefetch_row(gradients.patterns, next.lines[line.push / 2], width, true);
    prefetch(flow.next_units + 4 * (line.push / 2) * width, 4 * width);
    for_columns(width, [&](int c) HWY_ATTR {
      const auto of_push = [&](int push) HWY_ATTR {
        return where_active(load(flow.units + push_unit(push) * width + c),
                            gradient_of(push_unit(push), c));
      };
      const Vector forward = of_push(line.push);
      const Vector backward = of_push(line.push ^ 1);
      const float* const row = tables.patterns + line.row * kSlots * width + c;
      float* const to = gradients.patterns + line.row * kSlots * width + c;
      add_to(to + kForwardSlot * width, forward);
      add_to(to + kBackwardSlot * width, backward);
      for (int place = 0; place < ray.length; ++place) {
        const int spot = ray.spots[place] * width + c;
        const int forward_gate = (kForwardSlot + 1 + place) * width;
        const int backward_gate = (kBackwardSlot + 1 + place) * width;
        add_to(to + forward_gate, hn::Mul(forward, load(flow.units + spot)));
        add_to(to + backward_gate, hn::Mul(backward, load(flow.units + spot)));
        add_to(&of_spots[spot], hn::MulAdd(forward, load(row + forward_gate),
                                           hn::Mul(backward, load(row + backward_gate))));
      }
    });
  }

  for_columns(kSpotCount * width, [&](int c) HWY_ATTR {
    store(where_active(load(flow.units + c), load(&of_spots[c])), &of_spots[c]);
  });
  spread_spots(of_spots.data(), features, kSlots, width, gradients);
  add_counter_gradients(features, flow, gradients);
}

template <int Width>
[[gnu::flatten]] void compute_quick_units(const LineTables& tables, const LineFeatures& features,
                                          const LineFeatures& next, float* units, float* inputs) {
  const int width = Width > 0 ? Width : tables.width;
  prefetch_quick_rows(tables.patterns, next, width);
  sum_spots(tables, features, kQuickSlots, width, units);
  for_each_gipf_slot(features, [&](int spot, int slot) HWY_ATTR {
    add_vector(units + spot * width, tables.patterns + slot * width, width);
  });
  const auto squared = [&](int at) HWY_ATTR {
    const Vector unit = relu(load(units + at));
    return hn::Mul(unit, unit);
  };
  pool(tables, features, kSpotKinds, width, squared, inputs);
}

template <int Width>
[[gnu::flatten]] void add_quick_gradients(const LineFeatures& features, const LineFeatures& next,
                                          const LineKernels::Flow& flow,
                                          const LineTables& gradients) {
  const int width = Width > 0 ? Width : gradients.width;
  prefetch_quick_rows(gradients.patterns, next, width);
  HWY_ALIGN std::array<float, kSpotCount * kMaxQuickWidth> of_spots;
  for (int spot = 0; spot < kSpotCount; ++spot) {
    const float* const of_pool = flow.input_gradients + kCounterWidth + kUnitKinds[spot] * width;
    for_columns(width, [&](int c) HWY_ATTR {
      const Vector slope = hn::Mul(relu(load(flow.units + spot * width + c)), all(2 * kPoolShare));
      store(hn::Mul(slope, load(of_pool + c)), &of_spots[spot * width + c]);
    });
  }
  spread_spots(of_spots.data(), features, kQuickSlots, width, gradients);
  for_each_gipf_slot(features, [&](int spot, int slot) HWY_ATTR {
    add_vector(gradients.patterns + slot * width, &of_spots[spot * width], width);
  });
  add_counter_gradients(features, flow, gradients);
}

// A `Width` of 0 serves any width. The usual one has kernels of its own, whose loops unroll.
template <int Width>
constexpr LineKernels kKernels{compute_units<Width>,       score_units<Width>,
                               query_gradients<Width>,     add_gradients<Width>,
                               compute_quick_units<Width>, add_quick_gradients<Width>};

LineKernels kernels_for(int width) {
  return width == kWidthMultiple ? kKernels<kWidthMultiple> : kKernels<0>;
}

}  // namespace
}  // namespace gipfel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gipfel {

HWY_EXPORT(kernels_for);

LineKernels line_kernels(int width) { return HWY_DYNAMIC_DISPATCH(kernels_for)(width); }

}  // namespace gipfel
#endif
