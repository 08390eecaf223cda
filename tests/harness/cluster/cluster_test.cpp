#include <deque>

#include "arena/contenders.h"
#include "harness/cluster/coordinator.h"
#include "harness/cluster/worker.h"
#include "search/random_player.h"
#include "selfplay/actors.h"
#include "selfplay/generator.h"
#include "selfplay/shard.h"
#include "tests/every_kind.h"
#include "tests/program.h"
#include "tests/small_games.h"

namespace gipfel {
namespace {

// Ranks as threads of this process.
class Ranks {
 public:
  explicit Ranks(int count) : boxes_(count) {
    for (int rank = 0; rank < count; ++rank) links_.emplace_back(*this, rank);
    for (int rank = 1; rank < count; ++rank)
      workers_.emplace_back([this, rank] { with_threads(2, [&] { run_worker(links_[rank]); }); });
  }

  Link& coordinator_link() { return links_.front(); }

  std::atomic<int> deaf_rank = -1;  // It gets no messages for now.

 private:
  class MemoryLink : public Link {
   public:
    MemoryLink(Ranks& all, int rank) : all_(all), rank_(rank) {}

    int rank() const override { return rank_; }
    int ranks() const override { return static_cast<int>(all_.boxes_.size()); }
    bool is_busy() const override { return true; }
    bool is_sending_to(int rank) const override {
      const std::lock_guard lock(all_.mutex_);
      return !all_.boxes_[rank].empty();
    }
    void send(int to, std::shared_ptr<const std::string> bytes) override {
      const std::lock_guard lock(all_.mutex_);
      all_.boxes_[to].push_back({rank_, *bytes});
    }
    std::optional<Message> receive() override {
      const std::lock_guard lock(all_.mutex_);
      auto& box = all_.boxes_[rank_];
      if (box.empty() || all_.deaf_rank == rank_) return std::nullopt;
      Message message = std::move(box.front());
      box.pop_front();
      return message;
    }

   private:
    Ranks& all_;
    int rank_;
  };

  std::mutex mutex_;
  std::vector<std::deque<Message>> boxes_;
  std::deque<MemoryLink> links_;
  std::vector<std::jthread> workers_;
};

using OnRanks = EveryKind;

TEST_P(OnRanks, GivesTheSameResultThoughOneRankHangs) {
  Ranks ranks(3);
  Coordinator coordinator(ranks.coordinator_link());
  cluster = &coordinator;
  ranks.deaf_rank = 2;
  run("r", yaml(), {}, 1);
  ranks.deaf_rank = -1;
  EXPECT_EQ(coordinator.traffic().bytes_sent > 0, GetParam() != "suite");  // It uses one rank.
  cluster = nullptr;
  expect_whole("r");
}

INSTANTIATE_TEST_SUITE_P(Kinds, OnRanks, every_kind(), kind_name);

// The coordinator's one thread waits until the worker has done, so that it plays every game.
class WorkerAlone : public Runs {
 protected:
  std::vector<PlayedGame> play(const Contender& contender, const std::function<bool()>& has_done) {
    std::vector<PlayedGame> games;
    with_threads(1, [&] {
      run_games({.count = 6,
                 .plan =
                     [&](uint64_t index) {
                       return GamePlan{.rules = rules,
                                       .sides = {{&contender, &contender}},
                                       .seed = index,
                                       .opening_seed = index,
                                       .opening = {AnyGame(rules).legal_turns().at(index)},
                                       .opening_turns = 2,
                                       .sampled_turns = 9,
                                       .varied_turns = 20};
                     },
                 .finish =
                     [&](PlayedGame&& played) {
                       games.push_back(std::move(played));
                       return true;
                     },
                 .should_stop = {},
                 .cluster = cluster,
                 .parallel =
                     [&](size_t count, const LoopBody& body) {
                       while (!has_done()) std::this_thread::yield();
                       on_this_thread(count, body);
                     }});
    });
    return games;
  }

  void expect_the_same_games(const std::string& settings) {
    Schema(player).read(document(settings));
    const auto here = play(make_contender(player, stop, cluster), [] { return true; });
    cluster = &coordinator;
    const Contender contender = make_contender(player, stop, cluster);
    remove(folder / "small.safetensors");
    const auto there = play(contender, [&] { return coordinator.traffic().games[0] == 6; });
    ASSERT_EQ(there.size(), 6U);
    for (size_t i = 0; i < here.size(); ++i) {
      EXPECT_TRUE(std::ranges::equal(here[i].game.turns(), there[i].game.turns()));
      EXPECT_TRUE(std::ranges::equal(here[i].decisions, there[i].decisions, {}, &Decision::value,
                                     &Decision::value));
      EXPECT_EQ(here[i].sampled_moves, there[i].sampled_moves);
      EXPECT_EQ(here[i].swapped, there[i].swapped);
    }
  }

  Ranks ranks{2};
  Coordinator coordinator{ranks.coordinator_link()};
  PlayerSettings player;
  Rules rules;
};

TEST_F(WorkerAlone, PlaysTheVerySameGamesWithoutTheModelsFile) {
  rules.pie = true;
  expect_the_same_games("{model: $MODEL, simulations: 20, puct: {exploration: 1.2345678}}");
}

TEST_F(WorkerAlone, PlaysTheVerySameGamesOfUltimateWithTheShippedModel) {
  rules = Rules::of(RuleSet::kUltimate);
  expect_the_same_games("{simulations: 4}");
}

TEST_F(WorkerAlone, TakesUpANewModelInTheMiddleOfASeries) {
  const Model first = lively_model(kSmallLine);
  Model second = first;
  for (float& weight : second.tensors["heads.weight"].values) weight = -weight;
  const SelfplaySettings settings = quick_selfplay(2, 20);
  const auto network =
      make_shared_evaluator(first, Inference::kInt8, Device::kCpu, Storage::kFloat, &coordinator);
  const Generator generator(settings, {}, 1, network);
  const Generator renewed(settings, {}, 1, make_evaluator(second, Inference::kInt8, Device::kCpu));
  const double cpu_before = coordinator.cpu_seconds();
  with_threads(1, [&] {
    Actors actors(generator.series(0, UINT32_MAX, {.cluster = &coordinator}), 20);
    const auto is_by_second = [&] {
      while (actors.waiting() == 0) actors.take(0);  // which plays nothing here
      const auto games = actors.take(1);
      return encode_shard(games) == encode_shard(renewed.play(games[0].index, 1));
    };
    EXPECT_FALSE(is_by_second());
    coordinator.share(network,
                      network_bytes(second, Inference::kInt8, Device::kCpu, Storage::kFloat));
    int games = 0;
    while (games < 500 && !is_by_second()) ++games;
    EXPECT_LT(games, 500);
  });
  EXPECT_GT(coordinator.cpu_seconds(), cpu_before);
}

TEST_F(Runs, AShellInASlurmAllocationIsALoneProcess) {
  const std::string file = folder.write("m.yaml", "{kind: match, players: [random, random]}");
  for (const char* more : {"SLURM_PROCID=0", "SLURM_PTY_PORT=1"}) {
    EXPECT_EQ(
        wait_for(start_program({"/usr/bin/env", "SLURM_STEP_NUM_TASKS=8", more,
                                std::string(GIPFEL_BIN_DIR) + "/gipfel", "run", file, "--dry-run"},
                               folder / "log")),
        0)
        << text("log");
  }
}

TEST_F(WorkerAlone, ItsErrorIsTheRunsError) {
  player.type = PlayerType::kUgi;
  player.command = {"./absent"};
  const Contender contender{
      .make_player = []<GameType G>(G) { return std::make_unique<RandomPlayer<G>>(); },
      .evaluator = nullptr,
      .settings = settings_writer("player", player)};
  cluster = &coordinator;
  const uint64_t hello = coordinator.traffic().bytes_received;
  EXPECT_TRUE(contains(error_of([&] {
                         play(contender,
                              [&] { return coordinator.traffic().bytes_received > hello; });
                       }),
                       "rank 1: a player: player: there is no program './absent'"));
}

TEST_F(Runs, UnderMpirunAMatchIsTheSameAtAnyNumberOfRanks) {
#ifdef GIPFEL_MPIRUN
  const std::string yaml =
      "{kind: match, games: 200, players: [{model: $MODEL, simulations: 30}, random]}";
  const Json plain = run("plain", yaml).result;
  ASSERT_EQ(wait_for(start_program({GIPFEL_MPIRUN, "--allow-run-as-root", "--oversubscribe", "-n",
                                    "3", std::string(GIPFEL_BIN_DIR) + "/gipfel", "run",
                                    folder / "test.yaml", "--out", folder / "r"},
                                   folder / "log")),
            0)
      << text("log");
  EXPECT_TRUE(contains(text("log"), "of 3 ranks"));
  EXPECT_EQ(parse_json(text("r/summary.json"), "summary")["result"], plain);
#else
  GTEST_SKIP() << "there is no MPI";
#endif
}

}  // namespace
}  // namespace gipfel
