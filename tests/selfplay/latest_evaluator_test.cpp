#include "selfplay/latest_evaluator.h"

#include "tests/support.h"

namespace gipfel {
namespace {

class IdleEvaluator : public Evaluator {
 public:
  explicit IdleEvaluator(int batch) : batch_(batch) {}
  void evaluate(std::span<Leaf* const> /*leaves*/) const override {}
  int preferred_batch() const override { return batch_; }

 private:
  int batch_;
};

// A GPU's network that a thread still held would be freed after CUDA has shut down.
TEST(LatestEvaluator, NoNetworkOutlivesIt) {
  auto network = std::make_shared<IdleEvaluator>(1);
  const std::weak_ptr first = network;
  auto latest = std::make_unique<LatestEvaluator>(std::move(network));
  EXPECT_EQ(latest->preferred_batch(), 1);

  network = std::make_shared<IdleEvaluator>(2);
  const std::weak_ptr second = network;
  latest->replace(std::move(network));
  EXPECT_FALSE(first.expired());  // This thread could still be in one of its batches.
  EXPECT_EQ(latest->preferred_batch(), 2);
  EXPECT_TRUE(first.expired());
  latest.reset();
  EXPECT_TRUE(second.expired());
  EXPECT_EQ(LatestEvaluator(std::make_shared<IdleEvaluator>(3)).preferred_batch(), 3);
}

}  // namespace
}  // namespace gipfel
