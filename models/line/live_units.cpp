#include "models/line/live_units.h"

#include <utility>

#include "models/line/quick_shape.h"
#include "models/line/tensor_columns.h"
#include "models/line/units.h"

namespace gipfel {
namespace {

// Both are shares of the standard deviation that is usual among a layer's outputs.
constexpr float kLiveDeviation = 0.01F;
constexpr float kRevivedDeviation = 0.001F;

enum class LayerKind : uint8_t { kSpots, kPushes, kCounters, kDense };

// The mean and the variance of each row, over any number of columns.
class RowMoments {
 public:
  RowMoments() = default;
  explicit RowMoments(const Eigen::Ref<const Eigen::ArrayXXf>& columns) { add(columns); }

  void add(const Eigen::Ref<const Eigen::ArrayXXf>& columns) {
    if (count_ == 0) sums_ = squares_ = Eigen::ArrayXd::Zero(columns.rows());
    for (const auto column : columns.colwise()) {
      sums_ += column.cast<double>();
      squares_ += column.cast<double>().square();
    }
    count_ += static_cast<double>(columns.cols());
  }
  Eigen::ArrayXf means() const { return (sums_ / count_).cast<float>(); }
  Eigen::ArrayXf variances() const {
    return (squares_ / count_ - (sums_ / count_).square()).max(0).cast<float>();
  }

 private:
  Eigen::ArrayXd sums_;
  Eigen::ArrayXd squares_;
  double count_ = 0;
};

struct LayerActivity {
  std::string name;
  LayerKind kind;
  RowMoments outputs{};
  RowMoments inputs{};  // Only a dense layer has these.
  bool is_residual = false;

  bool is_quick() const { return name.starts_with(kQuickPrefix); }
  // Names a tensor of the network that the layer belongs to.
  std::string tensor(const char* part) const {
    return std::string(is_quick() ? kQuickPrefix : "") + part;
  }
  // A residual layer is measured against the sum that it adds to.
  float usual_deviation() const {
    return std::sqrt((is_residual ? inputs : outputs).variances().mean());
  }
  std::vector<int> dead_units() const {
    const Eigen::ArrayXf deviations = outputs.variances().sqrt();
    const float least = kLiveDeviation * usual_deviation();
    std::vector<int> dead;
    for (int unit = 0; unit < deviations.size(); ++unit) {
      if (deviations[unit] <= least) dead.push_back(unit);
    }
    return dead;
  }
};

// `values` are the first dense layer's inputs, with a column for each position.
void measure_dense_activity(const Model& model, const std::string& counters,
                            std::span<const std::string> names, Eigen::ArrayXXf values,
                            std::vector<LayerActivity>& layers) {
  layers.push_back({counters, LayerKind::kCounters, RowMoments(values.topRows(kCounterWidth))});
  for (size_t i = 0; i + 1 < names.size(); ++i) {
    const Columns weights = columns_of(model.tensors.at(names[i] + ".weight"));
    Eigen::ArrayXXf outputs = weights.matrix().transpose() * values.matrix();
    outputs = (outputs.colwise() + columns_of(model.tensors.at(names[i] + ".bias")).col(0)).max(0);
    layers.push_back({names[i], LayerKind::kDense, RowMoments(outputs), RowMoments(values), i > 0});
    if (i > 0) outputs += values;
    values = std::move(outputs);
  }
}

std::vector<LayerActivity> measure_activity(const Model& model,
                                            std::span<const AnyPosition> positions) {
  const int width = model.shape[kLineWidth];
  std::vector<LayerActivity> layers{{"spots", LayerKind::kSpots}, {"pushes", LayerKind::kPushes}};
  Eigen::ArrayXXf units(width, kUnitCount);
  Eigen::ArrayXXf values(dense_inputs(width), positions.size());
  for (Eigen::Index i = 0; i < values.cols(); ++i) {
    compute_units(model, LineFeatures(positions[i]), units.data(), values.col(i).data());
    layers[0].outputs.add(units.leftCols(kSpotCount));
    layers[1].outputs.add(units.middleCols(kFirstPushUnit, kPushCount));
  }
  measure_dense_activity(model, "counters", line_layer_names(model.shape), values, layers);

  const int quick_width = model.shape[kQuickWidth];
  if (quick_width == 0) return layers;
  layers.push_back({"quick.spots", LayerKind::kSpots});
  units.resize(quick_width, kSpotCount);
  values.resize(quick_inputs(quick_width), values.cols());
  for (Eigen::Index i = 0; i < values.cols(); ++i) {
    compute_quick_units(model, LineFeatures(positions[i]), units.data(), values.col(i).data());
    layers.back().outputs.add(units.sqrt());
  }
  measure_dense_activity(model, "quick.counters", quick_layer_names(), values, layers);
  return layers;
}

// The bias centres the unit on its old output, which is usually 0. It then fires about half the
// time.
void revive_dense_unit(Model& model, const LayerActivity& layer, int unit, Random& random) {
  constexpr float kLeastScale = 0.1F;  // A layer may be dead as a whole.
  const Eigen::ArrayXf means = layer.inputs.means();
  const float deviation = kRevivedDeviation * std::max(layer.usual_deviation(), kLeastScale) /
                          std::max(std::sqrt(layer.inputs.variances().sum()), kLeastScale);
  const auto weights = random_values(means.size(), 0, deviation, random);
  std::ranges::copy(weights, &model.tensors.at(layer.name + ".weight").values[unit * means.size()]);
  model.tensors.at(layer.name + ".bias").values[unit] =
      layer.outputs.means()[unit] -
      std::inner_product(weights.begin(), weights.end(), means.data(), 0.0F);
}

// Tiny weights would not do here: the first step moves all of a position's rows the same way, and
// would kill the unit again. So it gets full weights, and the next layer ignores it at first.
void revive_counter_unit(Model& model, const LayerActivity& layer, int unit, Random& random) {
  constexpr float kMean = 0.03F;
  constexpr float kDeviation = 0.1F;
  std::vector<float>& table = model.tensors.at(layer.name).values;
  for (size_t at = unit;
       const float weight : random_values(table.size() / kCounterWidth, kMean, kDeviation, random))
    table[std::exchange(at, at + kCounterWidth)] = weight;
  Tensor& weights = model.tensors.at(layer.tensor("hidden.weight"));
  const float old_output = layer.outputs.means()[unit];
  for (size_t row = 0; float& bias : model.tensors.at(layer.tensor("hidden.bias")).values)
    bias += old_output * std::exchange(weights.values[row++ * weights.shape[1] + unit], 0.0F);
}

void revive_table_unit(Model& model, const LayerActivity& layer, int unit, Random& random) {
  constexpr double kLargestWeight = 1e-4;
  const auto redraw = [&](const std::string& name, const auto& is_of_layer) {
    Tensor& table = model.tensors.at(name);
    const auto width = static_cast<size_t>(table.shape.back());
    for (size_t vector = 0; vector < table.values.size() / width; ++vector) {
      if (is_of_layer(vector))
        table.values[vector * width + unit] =
            static_cast<float>(kLargestWeight * (2 * random.uniform() - 1));
    }
  };
  const bool is_spots = layer.kind == LayerKind::kSpots;
  redraw(layer.tensor("patterns"), [&](size_t slot) {
    return layer.is_quick() || is_spots == (slot % kSlots < kForwardSlot);
  });
  redraw(layer.tensor("marks"), [&](size_t /*row*/) { return is_spots; });
}

}  // namespace

std::vector<LiveShare> line_live_shares(const Model& model,
                                        std::span<const AnyPosition> positions) {
  std::vector<LiveShare> shares;
  for (const LayerActivity& layer : measure_activity(model, positions)) {
    shares.push_back({layer.name, 1 - static_cast<double>(layer.dead_units().size()) /
                                          static_cast<double>(layer.outputs.means().size())});
  }
  return shares;
}

int revive_line(Model& model, std::span<const AnyPosition> positions, Random& random) {
  const auto layers = measure_activity(model, positions);
  int revived = 0;
  // The later layers go first, so that no new weight takes notice of a new counter unit.
  for (size_t i = layers.size(); i-- > 0;) {
    for (const int unit : layers[i].dead_units()) {
      if (layers[i].kind == LayerKind::kCounters) {
        revive_counter_unit(model, layers[i], unit, random);
      } else if (layers[i].kind != LayerKind::kDense) {
        revive_table_unit(model, layers[i], unit, random);
      } else {
        revive_dense_unit(model, layers[i], unit, random);
      }
      ++revived;
    }
  }
  return revived;
}

}  // namespace gipfel
