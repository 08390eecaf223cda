#include "models/line/eigen_evaluator.h"

#include <Eigen/Core>

#include "models/line/units.h"

namespace gipfel {
namespace {

// A row-major [rows, columns] tensor read as a column-major matrix is its transpose.
Eigen::MatrixXf transposed(const Tensor& tensor) {
  return Eigen::Map<const Eigen::MatrixXf>(tensor.values.data(), tensor.shape[1], tensor.shape[0]);
}

struct Layer {
  Eigen::MatrixXf weight;
  Eigen::VectorXf bias;

  // Each position has one column.
  Eigen::MatrixXf operator()(const Eigen::MatrixXf& inputs) const {
    return (weight * inputs).colwise() + bias;
  }
};

class EigenEvaluator : public Evaluator {
 public:
  explicit EigenEvaluator(const Model& model) : model_(model) {
    for (const std::string& name : line_layer_names(model.shape)) {
      const Tensor& bias = model.tensors.at(name + ".bias");
      layers_.push_back({transposed(model.tensors.at(name + ".weight")).transpose(),
                         Eigen::Map<const Eigen::VectorXf>(bias.values.data(), bias.shape[0])});
    }
  }

  // Each position has one column.
  Eigen::MatrixXf outputs_for(std::span<const LineFeatures> features) const {
    const auto batch = static_cast<Eigen::Index>(features.size());
    const int width = model_.shape[kLineWidth];
    Eigen::MatrixXf units(width, kUnitCount * batch);
    Eigen::MatrixXf inputs(dense_inputs(width), batch);
    for (Eigen::Index i = 0; i < batch; ++i) {
      compute_units(model_, features[i], units.col(i * kUnitCount).data(), inputs.col(i).data());
    }
    Eigen::MatrixXf hidden = layers_.front()(inputs).cwiseMax(0);
    for (size_t i = 1; i + 1 < layers_.size(); ++i) hidden += layers_[i](hidden).cwiseMax(0);
    const Eigen::MatrixXf heads = layers_.back()(hidden);

    Eigen::MatrixXf outputs = Eigen::MatrixXf::Zero(output_count(model_.shape.potentials), batch);
    Eigen::Vector<float, kUnitCount> scores;
    for (Eigen::Index i = 0; i < batch; ++i) {
      write_value_and_feature_weights(heads.col(i).data(), width, model_.shape.potentials,
                                      outputs.col(i).data());
      features[i].for_each_plane([&](int plane) {
        for (const int half : {0, 1}) {
          scores.segment<kFirstPushUnit>(half * kFirstPushUnit) =
              units.middleCols(i * kUnitCount + half * kFirstPushUnit, kFirstPushUnit)
                  .transpose()
                  .lazyProduct(
                      heads.col(i).segment(query_start(plane, width) + half * width, width));
        }
        write_actions(features[i], heads.col(i).data(), width, plane, scores.data(),
                      outputs.col(i).data());
      });
    }
    return outputs;
  }

  void evaluate(std::span<Leaf* const> leaves) const override {
    std::vector<LineFeatures> features;
    features.reserve(leaves.size());
    for (const Leaf* leaf : leaves) {
      check_leaf(*leaf, model_.shape.potentials);
      leaf->visit([&](const auto& turns) { features.emplace_back(turns.settled()); });
    }
    const Eigen::MatrixXf outputs = outputs_for(features);
    for (Eigen::Index i = 0; i < outputs.cols(); ++i)
      read_outputs(outputs.col(i).data(), *leaves[i], model_.policy_temperature);
  }

  int preferred_batch() const override { return 32; }

 private:
  Model model_;
  std::vector<Layer> layers_;
};

}  // namespace

std::shared_ptr<const Evaluator> make_eigen_evaluator(const Model& model) {
  return std::make_shared<EigenEvaluator>(model);
}

std::vector<float> eigen_outputs(const Model& model, const AnyPosition& position) {
  LineFeatures features(position);
  // Asking for all the planes makes the evaluator compute every output.
  features.planes = (1 << plane_count(model.shape.potentials)) - 1;
  const Eigen::MatrixXf outputs = EigenEvaluator(model).outputs_for({&features, 1});
  return {outputs.data(), outputs.data() + outputs.size()};
}

}  // namespace gipfel
