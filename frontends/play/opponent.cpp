#include "frontends/play/opponent.h"

#include "base/text.h"
#include "models/default_model.h"

namespace gipfel {
namespace {

constexpr int kDepthWithoutModel = 3;

std::string limits_text(const SearchLimits& limits) {
  if (limits.depth > 0) return fmt::format("depth {}", limits.depth);
  const std::string strength = strength_text(limits.level, limits.elo);
  return strength.empty() ? fmt::format("{} simulations", limits.simulations) : strength;
}

}  // namespace

Opponent::Opponent(PlayOptions options, bool with_potentials) {
  const std::string model = options.model.value_or(kDefaultModel).string();
  const Path path = model_path(model, with_potentials);
  const auto uses_network = [&] { return Searchers::kInfo[options.player].uses_network; };
  std::error_code ignored;
  if (uses_network() && !options.model && !exists(path, ignored))
    options.choose_classic(kDepthWithoutModel);

  request_ = {.limits = options.limits, .seed = options.seed};
  searcher_ = Searchers().make(options.player);
  std::string player(Searchers::kInfo[options.player].name);
  if (uses_network()) {
    request_.evaluator = model_.emplace(model).evaluator().get();
    player = options.model ? printable(path.filename().string()) : "the shipped model";
  }
  name_ = fmt::format("{} at {}", player, limits_text(options.limits));
}

bool Opponent::knows(const Rules& rules) const { return !model_ || model_->has_learned(rules); }

StackTurn Opponent::choose(const AnyGame& game) {
  searcher_->start(game, request_);
  searcher_->run({});
  return searcher_->choice();
}

}  // namespace gipfel
