#include "frontends/play/opponent.h"

#include <algorithm>

#include "base/text.h"
#include "core/text/rules_text.h"
#include "models/default_model.h"
#include "models/line/int8_evaluator.h"
#include "models/model.h"
#include "search/classic.h"
#include "search/puct.h"

namespace gipfel {
namespace {

constexpr int kDepthWithoutModel = 3;

}  // namespace

Opponent::Opponent(const PlayOptions& options) : seed_(options.seed) {
  if (options.classic_depth > kMaxClassicDepth) {
    throw Error("classic's depth must be at most {}", kMaxClassicDepth);
  }
  if (options.simulations < 1) throw Error("there must be at least one simulation");

  const Path path = options.model.value_or(default_model_path());
  std::error_code ignored;
  if (options.classic_depth > 0 || (!options.model && !exists(path, ignored))) {
    const int depth = options.classic_depth > 0 ? options.classic_depth : kDepthWithoutModel;
    name_ = fmt::format("classic at depth {}", depth);
    player_ = std::make_unique<ClassicPlayer>(depth);
    return;
  }
  const Model model = load_model(path);
  require_line_model(model, path);
  const std::string strength = strength_text(options.level, options.elo);
  name_ = fmt::format(
      "{} at {}", options.model ? printable(path.filename().string()) : "the shipped model",
      strength.empty() ? fmt::format("{} simulations", options.simulations) : strength);
  player_ = std::make_unique<PuctPlayer>(
      PuctSettings(),
      SearchLimits{.simulations = options.simulations, .level = options.level, .elo = options.elo});
  evaluator_ = make_int8_evaluator(model);
  learned_rules_ = model.rules;
}

bool Opponent::knows(const Rules& rules) const {
  return !evaluator_ || std::ranges::count(learned_rules_, rules_text(rules)) != 0;
}

Turn Opponent::choose(const Game& game) {
  Random random(turn_seed(seed_, game));
  return think(*player_, evaluator_.get(), game, random).turn;
}

}  // namespace gipfel
