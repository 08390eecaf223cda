#include "models/network/batch_server.h"

#include "models/network/simulated_device.h"
#include "selfplay/actors.h"
#include "selfplay/latest_evaluator.h"
#include "selfplay/shard.h"
#include "tests/small_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

constexpr int kBatch = 8;

// Gives every leaf the same value at no cost, and fails once it has had `most` batches.
class FlatEvaluator : public Evaluator {
 public:
  explicit FlatEvaluator(float value = 0, int most = INT_MAX) : value_(value), left_(most) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    if (--left_ < 0) throw std::runtime_error("out of memory");
    EXPECT_LE(std::ssize(leaves), kBatch);
    for (Leaf* leaf : leaves) {
      leaf->logits.assign(leaf->turns_of<Gipf>().size(), 0);
      leaf->value = value_;
    }
  }
  int preferred_batch() const override { return kBatch; }

 private:
  float value_;
  mutable std::atomic<int> left_;
};

std::shared_ptr<SimulatedDevice> device_with(std::shared_ptr<const Evaluator> network,
                                             double batch_seconds = 0) {
  return std::make_shared<SimulatedDevice>(std::move(network), batch_seconds);
}

Generator generator_on(std::shared_ptr<const Evaluator> evaluator) {
  return {quick_selfplay(3, 12), {}, 3, std::move(evaluator)};
}

TEST(BatchServer, GamesAreTheSameAsWithoutIt) {
  const auto network = make_int8_evaluator(lively_model(kSmallLine));
  const std::string expected = encode_shard(generator_on(network).play(0, 40));
  for (const auto& [threads, devices] : {std::pair{1, 1}, {5, 1}, {3, 3}}) {
    const auto server = std::make_shared<BatchServer>(devices, kBatch);
    const auto served = make_served_evaluator(server, Replicas(devices, device_with(network)));
    with_threads(threads,
                 [&] { EXPECT_TRUE(encode_shard(generator_on(served).play(0, 40)) == expected); });
  }
}

TEST(BatchServer, GivesEachLeafToItsOwnNetwork) {
  const auto server = std::make_shared<BatchServer>(1, kBatch);
  const std::array networks{
      make_served_evaluator(server, {device_with(std::make_shared<FlatEvaluator>(0), 0.001)}),
      make_served_evaluator(server, {std::make_shared<FlatEvaluator>(1)})};
  Random random(1);
  std::vector<std::vector<LeafOf<Gipf>>> requests(40);
  std::vector<std::future<void>> done;
  for (size_t i = 0; i < requests.size(); ++i) {
    requests[i].resize(random.below(3UL * kBatch));
    std::vector<Leaf*> leaves;
    for (Leaf& leaf : requests[i]) leaves.emplace_back(&leaf)->value = -1;
    done.push_back(networks[i % 2]->submit(leaves));
  }
  for (size_t i = 0; i < requests.size(); ++i) {
    done[i].get();
    for (const Leaf& leaf : requests[i]) EXPECT_EQ(leaf.value, static_cast<float>(i % 2));
  }
}

// The batches stay full across the ends of games and rounds, and across new networks.
TEST(BatchServer, ActorsKeepEveryDeviceFedWithFullBatches) {
  for (const auto& [threads, count] : {std::pair{1, 1}, {4, 2}}) {
    const auto server = std::make_shared<BatchServer>(count, kBatch);
    std::vector<std::shared_ptr<SimulatedDevice>> devices(count);
    for (auto& device : devices) device = device_with(std::make_shared<FlatEvaluator>(), 0.01);
    const auto published = [&] {
      return make_served_evaluator(server, {devices.begin(), devices.end()});
    };
    const auto network = std::make_shared<LatestEvaluator>(published());
    with_threads(threads, [&] {
      const Generator generator = generator_on(network);
      Actors actors(generator.series(0, UINT32_MAX, {}), 1000);
      for (int round = 0; round < 4; ++round) {
        actors.take(server->leaves_in_flight() / 2);
        network->replace(published());
      }
    });
    EXPECT_GE(server->fullness_since({}), 0.9);
    for (const auto& device : devices) EXPECT_GT(device->use().batches, 100);
  }
}

TEST(BatchServer, ADevicesErrorEndsTheGames) {
  for (const int threads : {1, 4}) {
    const auto failing = [] {
      return make_served_evaluator(std::make_shared<BatchServer>(2, kBatch),
                                   {device_with(std::make_shared<FlatEvaluator>(), 0.001),
                                    device_with(std::make_shared<FlatEvaluator>(0, 5), 0.001)});
    };
    with_threads(threads, [&] {
      EXPECT_EQ(error_of([&] { generator_on(failing()).play(0, 100'000); }),
                "GPU 1 has failed: out of memory");
      EXPECT_EQ(error_of([&] {
                  const Generator generator = generator_on(failing());
                  Actors(generator.series(0, UINT32_MAX, {}), 100'000).take(100'000);
                }),
                "GPU 1 has failed: out of memory");
    });
  }
}

}  // namespace
}  // namespace gipfel
