#include "frontends/play/opponent.h"

#include "base/text.h"
#include "models/default_model.h"
#include "search/classic/classic.h"

namespace gipfel {
namespace {

constexpr int kDepthWithoutModel = 3;

}  // namespace

Opponent::Opponent(const PlayOptions& options, bool with_potentials)
    : seed_(options.seed),
      limits_{.simulations = options.simulations, .level = options.level, .elo = options.elo} {
  if (options.classic_depth > kMaxClassicDepth) {
    throw Error("classic's depth must be at most {}", kMaxClassicDepth);
  }
  if (options.simulations < 1) throw Error("there must be at least one simulation");

  const std::string model = options.model.value_or("default").string();
  const Path path = model_path(model, with_potentials);
  std::error_code ignored;
  if (options.classic_depth > 0 || (!options.model && !exists(path, ignored))) {
    classic_depth_ = options.classic_depth > 0 ? options.classic_depth : kDepthWithoutModel;
    name_ = fmt::format("classic at depth {}", classic_depth_);
    return;
  }
  model_.emplace(model);
  const std::string strength = strength_text(options.level, options.elo);
  name_ = fmt::format(
      "{} at {}", options.model ? printable(path.filename().string()) : "the shipped model",
      strength.empty() ? fmt::format("{} simulations", options.simulations) : strength);
}

bool Opponent::knows(const Rules& rules) const { return !model_ || model_->has_learned(rules); }

StackTurn Opponent::choose(const AnyGame& game) {
  if (!model_) {
    return game.visit([&]<GameType G>(const GameOf<G>& each) {
      ClassicPlayer<G> player(classic_depth_);
      Random random(turn_seed(seed_, each));
      return stack_turn(think(player, nullptr, each, random).turn);
    });
  }
  search_.begin(game, limits_, seed_);
  search_.run(*model_->evaluator(), 1, [] { return false; });
  return search_.choice().turn;
}

}  // namespace gipfel
