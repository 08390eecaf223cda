#include <link.h>

#include "models/torch_evaluator.h"
#include "selfplay/shard.h"
#include "tests/models/predictions.h"
#include "tests/runs.h"

// These tests have a program of their own, so that a GPU's check need not build all the others.
namespace gipfel {
namespace {

// PyTorch's own builds would otherwise replace parts of it with code that crashes.
TEST(LibTorch, IsLoadedAfterTheCppRuntime) {
  std::string loaded;
  for (const link_map* library = _r_debug.r_map; library != nullptr; library = library->l_next)
    loaded += Path(library->l_name).filename().string() + ' ';
  ASSERT_TRUE(contains(loaded, "libtorch"));
  EXPECT_LT(loaded.find("libstdc++"), loaded.find("libtorch")) << loaded;
}

class Cuda : public Runs {
 protected:
  void SetUp() override {
    if (gpu_count() == 0) GTEST_SKIP() << "there is no CUDA GPU";
  }
};

TEST_F(Cuda, InferenceMatchesTheCpu) {
  for (const NetworkShape& shape : {kSmallLine, kSmallTransformer}) {
    const Model model = lively_model(shape);
    EXPECT_LT(relative_error(predictions(*make_torch_evaluator(model, Device::kCuda), 64),
                             predictions(*make_torch_evaluator(model, Device::kCpu), 64)),
              0.05);
  }
}

constexpr auto kTraining = R"(
kind: train
device: cuda
rules: [basic, standard, tournament]
network: {width: 32, hidden: 32}
round_games: 20
selfplay: {simulations: 8, max_turns: 20}
training: {batch: 64, reuse: 2, held_out_share: 0.1, window: {min_samples: 100}}
matches: {count: 1, rating_games: 2, rating_simulations: 2, final_games: 2, simulations: 2}
)";

TEST_F(Cuda, EachModeTrainsAndResumes) {
  for (const std::string mode : {"auto", "libtorch"}) {
    const Outcome first = run(mode, kTraining, {"inference=" + mode, "budget.games=100"});
    const Outcome more = run(mode, kTraining, {"inference=" + mode, "budget.games=200"});
    EXPECT_GT(first.result["steps"], 0);
    EXPECT_GT(more.result["steps"], first.result["steps"]);
    std::set<uint64_t> indices;
    for (const Path& shard : find_shards(folder / mode)) {
      for (const PlayedGame& played : read_shard(shard)) indices.insert(played.index);
    }
    EXPECT_EQ(indices.size(), 200U);
  }
}

}  // namespace
}  // namespace gipfel
