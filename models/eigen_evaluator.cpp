#include "models/eigen_evaluator.h"

#include <Eigen/Core>

#include "models/features.h"
#include "models/heads.h"

namespace gipfel {
namespace {

// A row-major [rows, columns] tensor read as a column-major matrix is its transpose.
Eigen::MatrixXf transposed(const Tensor& tensor) {
  return Eigen::Map<const Eigen::MatrixXf>(tensor.values.data(), tensor.shape[1], tensor.shape[0]);
}

struct Layer {
  Eigen::MatrixXf weight;
  Eigen::VectorXf bias;

  // One column a position.
  Eigen::MatrixXf operator()(const Eigen::MatrixXf& inputs) const {
    return (weight * inputs).colwise() + bias;
  }
};

class EigenEvaluator : public Evaluator {
 public:
  explicit EigenEvaluator(const Model& model) : table_(transposed(model.tensors.at("table"))) {
    for (const std::string& name : line_layer_names(model.shape)) {
      const Tensor& bias = model.tensors.at(name + ".bias");
      layers_.push_back({transposed(model.tensors.at(name + ".weight")).transpose(),
                         Eigen::Map<const Eigen::VectorXf>(bias.values.data(), bias.shape[0])});
    }
  }

  void evaluate(std::span<Leaf* const> leaves) const override {
    const auto batch = static_cast<Eigen::Index>(leaves.size());
    Eigen::MatrixXf sums = Eigen::MatrixXf::Zero(table_.rows(), batch);
    for (Eigen::Index i = 0; i < batch; ++i) {
      const LineFeatures features(leaves[i]->turns.settled());
      for (const uint16_t row : features.rows()) sums.col(i) += table_.col(row);
    }
    Eigen::MatrixXf hidden = layers_.front()(sums.cwiseMax(0)).cwiseMax(0);
    for (size_t i = 1; i + 1 < layers_.size(); ++i) hidden += layers_[i](hidden).cwiseMax(0);
    const Eigen::MatrixXf outputs = layers_.back()(hidden);
    for (Eigen::Index i = 0; i < batch; ++i) read_outputs(outputs.col(i).data(), *leaves[i]);
  }

  int preferred_batch() const override { return 32; }

 private:
  Eigen::MatrixXf table_;
  std::vector<Layer> layers_;
};

}  // namespace

std::shared_ptr<const Evaluator> make_eigen_evaluator(const Model& model) {
  return std::make_shared<EigenEvaluator>(model);
}

}  // namespace gipfel
