#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "core/records/record.h"
#include "models/network/heads.h"
#include "tests/small_games.h"
#include "tests/support.h"
#include "training/batch.h"
#include "training/sample_arrays.h"
#include "training/value_targets.h"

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

TEST(Window, StaysBoundedAndNeverDrawsHeldOutGames) {
  TrainingSettings settings;
  settings.held_out_share = 0.3;
  settings.window = {.share = 0.5, .min_samples = 300, .max_samples = 1500};
  ReplayWindow window(settings.window);
  int64_t so_far = 0;
  for (int round = 0; round < 30; ++round) {
    SampleBlock block(small_games(5, quick_selfplay(), 5 * round), settings.td_lambda,
                      settings.held_out_share);
    so_far += std::ssize(block.training());
    window.add_newest(std::move(block), so_far);
    ASSERT_GE(window.size(), std::min(so_far, window.wanted_size(so_far)));
    ASSERT_LT(window.size(), 1500 + 1000);
  }
  ASSERT_GT(so_far, 4000);
  Random random(1);
  const auto drawn = window.draw(100'000, random);
  const std::set<const Sample*> distinct(drawn.begin(), drawn.end());
  EXPECT_EQ(std::ssize(distinct), window.size());
  const auto held_out = window.held_out(100);
  ASSERT_EQ(held_out.size(), 64U);
  for (const Sample* sample : held_out) EXPECT_FALSE(distinct.contains(sample));
}

TEST(Batch, GradientsMatchFiniteDifferences) {
  const SampleBlock block(small_games(6), 0.85F, 0.01);
  Random random(1);
  for (size_t i = 0; i < block.training().size(); i += 5) {
    const std::array samples{&block.training()[i]};
    const Batch examples(samples, random);
    std::array<float, kTrainingOutputCount> outputs{};
    std::array<float, kTrainingOutputCount> gradients{};
    std::array<float, kTrainingOutputCount> unused{};
    for (float& output : outputs) output = static_cast<float>(random.uniform() - 0.5);
    TrainingSettings settings;
    settings.value_weight = 2;
    examples.score(outputs.data(), settings, 1, gradients.data());
    EXPECT_NEAR(gradients[kValueOutput], 2 * (std::tanh(outputs[kValueOutput]) - samples[0]->value),
                1e-4);
    int mismatches = 0;
    for (int output = kMoveFeatureOutputs; output < kOutputCount; ++output) {
      const auto loss_at = [&](float shift) {
        auto shifted = outputs;
        shifted[output] += shift;
        return examples.score(shifted.data(), settings, 1, unused.data()).policy;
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
  const Batch examples(samples, random);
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
  EXPECT_TRUE(contains(error_of([&] { const Batch batch(samples, random); }), "potentials"));
}

TEST(SampleArrays, HoldTheLearnersTargets) {
  const TempFolder folder;
  const Path shard = folder.write("a.shard", encode_shard(small_games(4)));
  const SampleBlock block(read_shard(shard), 0.5F, 0);
  const SampleArrays arrays = SampleReader({shard}, 0.5).next(SIZE_MAX);
  ASSERT_EQ(arrays.size(), block.training().size());
  size_t encoding = 0;
  for (size_t i = 0; i < arrays.size(); ++i) {
    const Sample& sample = block.training()[i];
    ASSERT_EQ(arrays.value[i], sample.value);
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
