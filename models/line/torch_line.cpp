#include "models/line/torch_line.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/embedding.h>

#include "models/line/quick_shape.h"
#include "models/network/family.h"

namespace gipfel {
namespace {

// The table rows that both networks look up for a batch.
struct SpotIndices {
  std::vector<int64_t> slots;     // [positions, spots, 3]
  std::vector<int64_t> marks;     // [positions, spots, max_marks]; the row past the table for none
  std::vector<int64_t> counters;  // [positions, max_counters]; likewise

  void add(const LineFeatures& features, int row_slots, bool potentials) {
    for (int spot = 0; spot < kSpotCount; ++spot) {
      features.for_each_crossing(
          spot, [&](int row, int place) { slots.push_back(row * row_slots + place); });
    }
    const size_t first = marks.size();
    marks.resize(first + kSpotCount * max_marks(potentials), mark_rows(potentials));
    for (const LineFeatures::MarkedSpot& spot : features.marked())
      std::ranges::copy(spot.rows(), &marks[first + spot.unit * max_marks(potentials)]);
    counters.resize(counters.size() + max_counters(potentials), counter_table_rows(potentials));
    std::ranges::copy(features.counters(), counters.end() - max_counters(potentials));
  }
};

// Pushes are in their own order, and each one's gates in that of its ray. The spare places of a
// short ray take any gate, which meets a unit of zeros.
struct PushIndices {
  std::vector<int64_t> slots;        // [positions, pushes, kPushSlots]
  std::vector<int64_t> appearances;  // [positions, pushes]

  void add(const LineFeatures& features) {
    for (int push = 0; push < kPushCount; ++push) {
      const LineFeatures::LineLookup& line = features.lines[push / 2];
      const int end = push ^ line.push;
      const int bias = line.row * kSlots + kForwardSlot + end * kPushSlots;
      slots.push_back(bias);
      for (int place = 0; place < kLongestLine; ++place)
        slots.push_back(bias + 1 +
                        (end == 0 ? place : std::max(0, kRays[push].length - 1 - place)));
      appearances.push_back(line.appearance(end));
    }
  }
};

std::vector<int64_t> ray_spots() {
  std::vector<int64_t> spots;
  for (const Ray& ray : kRays)
    spots.insert(spots.end(), ray.spots.begin(), ray.spots.begin() + kLongestLine);
  return spots;
}

at::Tensor with_zeros_after(const at::Tensor& tensor, int dimension) {
  return at::cat({tensor, tensor.narrow(dimension, 0, 1).detach() * 0}, dimension);
}

}  // namespace

LineNetwork::LineNetwork(const Model& model, Device device)
    : TorchNetwork(model, device),
      ray_spots_(indices_on_device(ray_spots())),
      kind_members_(to_torch({{kKindCount, kSingleActionCount}, kind_members()}, this->device())) {}

at::Tensor LineNetwork::forward(std::span<const AnyPosition> positions, at::ScalarType precision,
                                InputMeans* means) const {
  const bool potentials = shape().potentials;
  SpotIndices indices;
  PushIndices push_indices;
  for (const AnyPosition& position : positions) {
    const LineFeatures features(position);
    indices.add(features, kSlots, potentials);
    push_indices.add(features);
  }
  const int64_t batch = std::ssize(positions);
  const int width = shape()[kLineWidth];
  const at::Tensor slots = parameter("patterns").view({-1, width});
  const at::Tensor spots =
      (at::embedding(slots, indices_on_device(indices.slots).view({batch, kSpotCount, 3})).sum(2) +
       summed_rows(parameter("marks"), indices.marks, {batch, kSpotCount, -1}))
          .relu();
  const at::Tensor by_push = at::embedding(
      slots, indices_on_device(push_indices.slots).view({batch, kPushCount, kPushSlots}));
  const at::Tensor along = with_zeros_after(spots, 1)
                               .index_select(1, ray_spots_)
                               .view({batch, kPushCount, kLongestLine, width});
  const at::Tensor pushes = (by_push.select(2, 0) + (by_push.slice(2, 1) * along).sum(2)).relu();

  const at::Tensor pools = kind_members_.matmul(at::cat({spots, pushes}, 1)) * kPoolShare;
  const at::Tensor counted =
      summed_rows(parameter("counters"), indices.counters, {batch, -1}).relu();
  const at::Tensor heads = dense_layers(line_layer_names(shape()),
                                        at::cat({counted, pools.flatten(1)}, 1), precision, means);

  const at::Tensor appearances =
      indices_on_device(push_indices.appearances).view({batch, kPushCount});
  std::vector outputs{heads.narrow(1, 0, kActionOutputs)};
  const auto add_plane = [&](int plane) {
    const auto scores = [&](const at::Tensor& units, int query) {
      return units
          .bmm(heads.narrow(1, query_start(plane, width) + query * width, width).unsqueeze(2))
          .squeeze(2);
    };
    const at::Tensor of_pushes = scores(pushes, 1);
    const at::Tensor of_spots =
        with_zeros_after(scores(spots, 0), 1).scatter_add(1, appearances, of_pushes);
    outputs.push_back(at::cat({of_spots.narrow(1, 0, kSpotCount), of_pushes}, 1) +
                      heads.narrow(1, bias_start(plane, width), kKindCount).mm(kind_members_));
  };
  for (int plane = 0; plane < kBasePlaneCount; ++plane) add_plane(plane);
  outputs.push_back(heads.narrow(1, kMaterialHead, 1));
  outputs.push_back(
      spots.bmm(heads.narrow(1, capture_query(width), width).unsqueeze(2)).squeeze(2) +
      heads.narrow(1, kCaptureBias, 1));
  if (potentials) outputs.push_back(heads.narrow(1, more_heads(width), kMoreMoveFeatures));
  for (int plane = kBasePlaneCount; plane < plane_count(potentials); ++plane) add_plane(plane);
  return at::cat(outputs, 1);
}

at::Tensor LineNetwork::forward_quick(std::span<const AnyPosition> positions,
                                      at::ScalarType precision, InputMeans* means) const {
  const int width = shape()[kQuickWidth];
  if (width == 0) return {};
  SpotIndices indices;
  for (const AnyPosition& position : positions)
    indices.add(LineFeatures(position), kQuickSlots, shape().potentials);
  const int64_t batch = std::ssize(positions);
  const at::Tensor table = parameter("quick.patterns").view({-1, width});
  const at::Tensor slots = indices_on_device(indices.slots).view({batch, kSpotCount, 3});
  // A GIPF piece's mark is its spot's first.
  const at::Tensor is_gipf =
      indices_on_device(indices.marks).view({batch, kSpotCount, -1}).narrow(2, 0, 1).lt(kMarkRows);
  const at::Tensor spots =
      (at::embedding(table, slots).sum(2) +
       at::embedding(table, slots + kFirstGipfSlot).sum(2) * is_gipf +
       summed_rows(parameter("quick.marks"), indices.marks, {batch, kSpotCount, -1}))
          .relu()
          .square();
  const at::Tensor pools =
      kind_members_.narrow(0, 0, kSpotKinds).narrow(1, 0, kSpotCount).matmul(spots) * kPoolShare;
  const at::Tensor counted =
      summed_rows(parameter("quick.counters"), indices.counters, {batch, -1}).relu();
  return dense_layers(quick_layer_names(), at::cat({counted, pools.flatten(1)}, 1), precision,
                      means);
}

at::Tensor LineNetwork::summed_rows(const at::Tensor& table, const std::vector<int64_t>& numbers,
                                    at::IntArrayRef sizes) const {
  return at::embedding(with_zeros_after(table, 0), indices_on_device(numbers).view(sizes)).sum(-2);
}

at::Tensor LineNetwork::dense_layers(std::span<const std::string> names, const at::Tensor& inputs,
                                     at::ScalarType precision, InputMeans* means) const {
  at::Tensor hidden = linear(names.front(), inputs.to(precision), means).relu_();
  for (size_t i = 1; i + 1 < names.size(); ++i)
    hidden = hidden + linear(names[i], hidden, means).relu_();
  return linear(names.back(), hidden, means).to(at::kFloat);
}

std::unique_ptr<TorchNetwork> line_torch_network(const Model& model, Device device) {
  return std::make_unique<LineNetwork>(model, device);
}

}  // namespace gipfel
