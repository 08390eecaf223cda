#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "core/records/record.h"
#include "models/network/heads.h"
#include "selfplay/value_targets.h"
#include "tests/small_games.h"
#include "tests/support.h"
#include "training/batch.h"
#include "training/replay_window.h"
#include "training/sample_arrays.h"

namespace gipfel {
namespace {

// The last three turns of a game, with these values.
PlayedGame ending(bool finished, const std::array<float, 3>& values) {
  PlayedGame played;
  played.game = random_game({}, 1);
  if (!finished) played.game.undo();
  for (const float value : values) played.decisions.emplace_back().value = value;
  return played;
}

TEST(ValueTargets, FollowTdLambdaWithAlternatingSigns) {
  const auto targets = value_targets(ending(true, {0.2F, -0.4F, 0.6F}), 0.5F);
  EXPECT_FLOAT_EQ(targets[2], 0.8F);
  EXPECT_FLOAT_EQ(targets[1], -0.6F);
  EXPECT_FLOAT_EQ(targets[0], 0.4F);
  EXPECT_EQ(value_targets(ending(true, {0, 0, 0}), 1), (std::vector<float>{1, -1, 1}));
}

TEST(ValueTargets, AnUnfinishedGameEndsOnItsLastSearchAndAProofStands) {
  EXPECT_EQ(value_targets(ending(false, {0, 0, 0.5F}), 1), (std::vector<float>{0.5F, -0.5F, 0.5F}));
  PlayedGame played = ending(true, {0, 1, 0});
  played.decisions[1].proven = true;
  EXPECT_EQ(value_targets(played, 1), (std::vector<float>{-1, 1, 1}));
}

TEST(ValueTargets, TrainingCutsLambdaAfterAnUnlikelyTurn) {
  PlayedGame played = ending(true, {0.2F, -0.4F, 0.6F});
  const Game& game = played.game.as<Gipf>();
  TurnList list;
  const auto played_and_other = [&](size_t decision, float own_share) {
    const size_t number = played.opening_turns() + decision;
    list.generate(game.rules(), game.positions()[number]);
    const auto own = static_cast<uint32_t>(list.find(game.turns()[number]).value());
    played.decisions[decision].policy = {{own == 0 ? 1U : 0U, 1 - own_share}};
    if (own_share > 0) played.decisions[decision].policy.push_back({own, own_share});
  };
  played_and_other(0, 0.2F);  // A quarter of the likeliest turn's share halves λ.
  played_and_other(1, 0);
  played_and_other(2, 0.7F);
  const SampleBlock block({&played, 1}, 0.5F, 0);
  ASSERT_EQ(block.training().size(), 3U);
  EXPECT_FLOAT_EQ(block.training()[2].value, 0.8F);
  EXPECT_FLOAT_EQ(block.training()[1].value, -0.4F);
  EXPECT_FLOAT_EQ(block.training()[0].value, 0.25F);
}

TEST(Schedule, WarmsUpHoldsAndDecays) {
  TrainingSettings settings;
  settings.learning_rate = 1;
  settings.warmup_steps = 9;
  settings.decay_share = 0.5;
  settings.final_rate_share = 0.1;
  EXPECT_DOUBLE_EQ(scheduled_rate(settings, 0, 0), 0.1);
  EXPECT_DOUBLE_EQ(scheduled_rate(settings, 100, 0.5), 1);
  EXPECT_DOUBLE_EQ(scheduled_rate(settings, 100, 0.75), 0.55);
  EXPECT_DOUBLE_EQ(scheduled_rate(settings, 100, 1.2), 0.1);
}

TEST(AuxiliaryTargets, SeesTheNextCaptureFromTheMoversSide) {
  const Game game = parse_records("b.../...../....../.wwwb../....../...../.... b 9 9 -\nh2 e2 h3")
                        .at(0)
                        .game.as<Gipf>();
  const AuxiliaryTargets found = AuxiliaryTargets::of(game, 0, game.positions()[0]);
  EXPECT_EQ(found.material, -0.5F);
  EXPECT_NE(found.captures & game.positions()[0].own(), 0U);
  EXPECT_EQ(AuxiliaryTargets::of(game, 2, game.positions()[2]).captures, 0U);
}

TEST(AuxiliaryTargets, ACapturedPieceIsMarkedWhereThePushLeftIt) {
  TurnList list;
  int moved = 0;
  for (const Position& position : random_positions(20)) {
    list.generate({}, position);
    for (const Turn turn : list.turns()) {
      if (turn.taken_before() != 0 || turn.taken_after() == 0) continue;
      Game game({}, position);
      game.play(turn);
      const Bitboard marked = captured_spots(position, turn);
      ASSERT_EQ(count(marked), count(position.other()) - count(game.position().own()));
      ASSERT_EQ(marked & ~turn.taken_after(), 0U);
      moved += (marked & ~position.other()) != 0 ? 1 : 0;
    }
  }
  EXPECT_GT(moved, 10);
}

TEST(AuxiliaryTargets, ARowOfOwnPiecesAloneCapturesNothing) {
  const Game game =
      parse_records("b.../...../....../www..../....../...../.... b 9 9 -\nh2 e1-e5 h3")
          .at(0)
          .game.as<Gipf>();
  ASSERT_EQ(count(game.turns()[1].taken_after()), 4);
  EXPECT_EQ(AuxiliaryTargets::of(game, 0, game.positions()[0]).captures, 0U);
}

// Runs 30 rounds through a window, and gives how often each sample was replayed, and in which
// rounds.
struct WindowRun {
  explicit WindowRun(const WindowSettings& settings) {
    constexpr int kRounds = 30;
    ReplayWindow window(settings);
    Random random(1);
    std::map<const Sample*, size_t> numbers;  // A dropped block's addresses are used again.
    for (int round = 0; round < kRounds; ++round) {
      SampleBlock block(small_games(5, quick_selfplay(), 5 * round), 0.85F, 0.3);
      for (const Sample& sample : block.held_out()) numbers.erase(&sample);
      for (const Sample& sample : block.training()) {
        numbers[&sample] = rounds_replayed.size();
        rounds_replayed.emplace_back();
      }
      window.add_newest(std::move(block), 3);
      window.release_replays(std::ssize(rounds_replayed), 1.0 / (kRounds - round));
      while (const int64_t due = std::min<int64_t>(window.replays_due(), 64)) {
        for (const Sample* sample : window.sample(due, random))
          rounds_replayed[numbers.at(sample)].push_back(round);
      }
      largest = std::max(largest, window.size());
      for (const Sample* sample : window.unseen(100)) {
        EXPECT_TRUE(!numbers.contains(sample) || rounds_replayed[numbers[sample]].empty());
      }
    }
  }

  std::vector<std::vector<int>> rounds_replayed;
  int64_t largest = 0;
};

TEST(Window, ReplaysEverySampleEquallyOftenAndNoHeldOutOne) {
  for (const double share : {0.1, 0.5, 1.0}) {
    const WindowRun run({.share = share, .min_samples = 300, .max_samples = 1'000'000});
    ASSERT_GT(run.rounds_replayed.size(), 4000U);
    for (const auto& rounds : run.rounds_replayed) ASSERT_EQ(rounds.size(), 3U) << share;
  }
}

TEST(Window, StaysBoundedAndSpreadsASamplesReplaysOverItsStay) {
  const WindowRun run({.share = 1, .min_samples = 300, .max_samples = 1500});
  EXPECT_GE(run.largest, 1500);
  EXPECT_LT(run.largest, 1500 + 1000);
  const auto& rounds = run.rounds_replayed[run.rounds_replayed.size() / 2];
  EXPECT_GE(rounds.back() - rounds.front(), 3);
}

TEST(Batch, GradientsMatchFiniteDifferences) {
  const SampleBlock block(small_games(6), 0.85F, 0.01);
  Random random(1);
  for (size_t i = 0; i < block.training().size(); i += 5) {
    const std::array samples{&block.training()[i]};
    const Batch examples(samples, random.next());
    std::array<float, kTrainingOutputCount> outputs{};
    std::array<float, kTrainingOutputCount> gradients{};
    std::array<float, kTrainingOutputCount> unused{};
    for (float& output : outputs) output = static_cast<float>(random.uniform() - 0.5);
    TrainingSettings settings;
    settings.value_weight = 2;
    examples.score_all(outputs.data(), settings, 1, gradients.data());
    EXPECT_NEAR(gradients[kValueOutput], 2 * (std::tanh(outputs[kValueOutput]) - samples[0]->value),
                1e-4);
    int mismatches = 0;
    for (int output = kMoveFeatureOutputs; output < kOutputCount; ++output) {
      const auto loss_at = [&](float shift) {
        auto shifted = outputs;
        shifted[output] += shift;
        return examples.score_all(shifted.data(), settings, 1, unused.data()).policy;
      };
      mismatches +=
          std::abs((loss_at(0.002F) - loss_at(-0.002F)) / 0.004 - gradients[output]) > 0.005 ? 1
                                                                                             : 0;
    }
    ASSERT_EQ(mismatches, 0) << "sample " << i;
  }
}

TEST(Batch, InputsAndActionsGetTheSameSymmetry) {
  const SampleBlock block(small_games(1), 0.85F, 0.01);
  const Sample& sample = block.training()[12];
  const std::vector<const Sample*> samples(100, &sample);
  Random random(1);
  const Batch examples(samples, random.next());
  std::set<uint64_t> views;
  TurnList list;
  const auto actions = [](std::span<const ActionEncoding> encodings) {
    std::set<Action> found;
    for (const ActionEncoding& encoding : encodings) found.insert(encoding.action);
    return found;
  };
  for (size_t i = 0; i < samples.size(); ++i) {
    const auto& input = std::get<Position>(examples.inputs()[i]);
    views.insert(input.hash());
    list.generate({}, input);
    EXPECT_EQ(actions(examples.encodings(i)), actions(list.encodings()));
  }
  EXPECT_EQ(views.size(), 12U);
}

TEST(Batch, ANetworkWithoutPotentialsCannotLearnFromThem) {
  const SampleBlock block(small_stack_games(1), 0.85F, 0);
  const std::array samples{&block.training().back()};
  Random random(1);
  EXPECT_TRUE(contains(error_of([&] { const Batch batch(samples, random.next()); }), "potentials"));
}

TEST(SampleArrays, HoldTheLearnersTargets) {
  const TempFolder folder;
  const Path shard = folder.write("a.shard", encode_shard(small_games(4)));
  const SampleBlock block(read_shard(shard), 0.5F, 0);
  std::vector<float> values;  // Unlike the learner, the arrays never cut λ.
  for (const PlayedGame& played : read_shard(shard))
    std::ranges::copy(value_targets(played, 0.5F), std::back_inserter(values));
  const SampleArrays arrays = SampleReader({shard}, 0.5).next(SIZE_MAX);
  ASSERT_EQ(arrays.size(), block.training().size());
  EXPECT_EQ(arrays.value, values);
  size_t encoding = 0;
  for (size_t i = 0; i < arrays.size(); ++i) {
    const Sample& sample = block.training()[i];
    ASSERT_EQ(arrays.material[i], sample.auxiliary.material);
    for_each_spot(kAllSpots, [&](Spot spot) {
      ASSERT_EQ(arrays.captures[i * kSpotCount + ordinal(spot)] == Flag::kYes,
                (sample.auxiliary.captures & bit(spot)) != 0);
    });
    std::map<uint32_t, float> shares;
    for (int left = arrays.encodings.count[i]; left > 0; --left, ++encoding)
      shares[arrays.encodings.turn[encoding]] += arrays.encoding_policy[encoding];
    for (const PolicyEntry& share : sample.policy())
      ASSERT_EQ(shares[share.turn], share.probability);
  }
}

}  // namespace
}  // namespace gipfel
