#pragma once

#include "models/network/plain_inputs.h"
#include "selfplay/game_runner.h"
#include "selfplay/turn_steps.h"

// Games that an agent plays step by step, as reinforcement learning's libraries expect.
// docs/python.md gives the meaning of the arrays.
namespace gipfel {

struct EnvironmentSettings {
  Rules rules;
  std::optional<Contender> opponent = {};  // Without one, the agent plays both sides.
  std::optional<Colour> colour = {};       // the agent's; without one, each game tosses a coin
  int max_turns = 400;
  int threads = 1;  // as with_threads takes them
};

// Each array has a row for each game.
struct StepArrays {
  explicit StepArrays(size_t games);

  std::vector<int32_t> board;
  std::vector<int32_t> counters;
  std::vector<int32_t> taking;
  std::vector<int64_t> phase;
  std::vector<int8_t> action_mask;
  std::vector<int64_t> colour;
  std::vector<double> reward;
  std::vector<int8_t> terminated;
  std::vector<int8_t> truncated;
  std::vector<int8_t> illegal_action;

  // Calls `visit(name, values, columns)`. With 0 columns, an array has one dimension.
  void for_each(const auto& visit) {
    visit("board", board, kSpotCount);
    visit("counters", counters, kPlainCounters);
    visit("taking", taking, kSpotCount);
    visit("phase", phase, 0);
    visit("action_mask", action_mask, kStepCount);
    visit("colour", colour, 0);
    visit("reward", reward, 0);
    visit("terminated", terminated, 0);
    visit("truncated", truncated, 0);
    visit("illegal_action", illegal_action, 0);
  }
};

// A game depends only on its seed and its steps. After an exception or a stop, the games may be in
// the middle of a step, so they must be reset.
class Environments {
 public:
  // Throws an Error for rules with potentials or the pie rule.
  Environments(EnvironmentSettings settings, size_t count);

  size_t size() const { return episodes_.size(); }
  const Game& game(size_t index) const { return episodes_.at(index).game; }

  // Restarts one game's random numbers, which otherwise run on from episode to episode.
  void seed(size_t index, uint64_t seed) { episodes_.at(index).random = Random(seed); }
  StepArrays reset(const StopFlag& stop);
  // Makes one step in each game, and then the opponent's turn if that is due. A step that is not
  // allowed loses. A game that had ended ignores its step, and starts again.
  StepArrays step(std::span<const int64_t> steps, const StopFlag& stop);

 private:
  struct Episode {
    Game game;
    TurnSteps steps;
    Random random{0};
    std::unique_ptr<Player<Gipf>> opponent;
    Colour agent{};  // With no opponent, this is the side that made the last step.
    bool has_forfeited = false;
  };

  StepArrays advance(const std::function<void(size_t)>& act, const StopFlag& stop);
  void restart(Episode& episode) const;
  bool has_ended(const Episode& episode) const;
  bool awaits_opponent(const Episode& episode) const;
  void play(Episode& episode, Turn turn) const;
  void await_agent(Episode& episode) const;
  void play_replies(std::span<Episode> episodes, const StopFlag& stop) const;
  void observe(size_t index, StepArrays& arrays) const;

  EnvironmentSettings settings_;
  std::vector<Episode> episodes_;
  bool needs_reset_ = true;
};

}  // namespace gipfel
