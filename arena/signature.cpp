#include "arena/signature.h"

#include "models/line/int8_evaluator.h"
#include "models/model.h"
#include "search/classic/classic.h"
#include "search/mcts/gumbel.h"
#include "search/mcts/puct.h"

namespace gipfel {

namespace {

// Plays a game of each official rule set, in which the players take turns.
uint64_t signature_of(const std::string& shape, std::array<Player<Gipf>*, 3> players) {
  const auto evaluator = make_int8_evaluator(random_model(parse_shape(shape), 1));
  Random random(1);
  uint64_t signature = 0;
  for (const RuleSet base : {RuleSet::kBasic, RuleSet::kStandard, RuleSet::kTournament}) {
    for (Game game(Rules::of(base)); !game.winner() && game.turns().size() < 200;) {
      const Choice<Gipf> decision =
          think(*players[game.turns().size() % 3], evaluator.get(), game, random);
      game.play(decision.turn);
      signature = scramble(signature + game.position().hash() +
                           std::bit_cast<uint32_t>(decision.value.value_or(0)));
    }
  }
  return signature % 1'000'000'000;
}

}  // namespace

uint64_t signature_without_quick_network() {
  ClassicPlayer classic(3);
  GumbelPlayer gumbel({}, 48);
  PuctPlayer puct({}, {.simulations = 200});
  return signature_of("width=32 hidden=32", {&classic, &gumbel, &puct});
}

uint64_t search_signature() {
  GumbelPlayer gumbel({}, 48);
  PuctPlayer by_means({.minimax = false}, {.simulations = 100});
  PuctPlayer puct({}, {.simulations = 100});
  return signature_without_quick_network() +
         signature_of("width=32 hidden=32 quick_width=32", {&by_means, &gumbel, &puct});
}

}  // namespace gipfel
