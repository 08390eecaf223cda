#include "diagnosis/labelling.h"

#include "search/mcts/mcts_searcher.h"
#include "selfplay/random_opening.h"

namespace gipfel {
namespace {

constexpr size_t kRandomOpeningTurns = 4;
constexpr size_t kLongestGame = 300;
constexpr size_t kDeepestInSearch = 4;
// Every turn keeps the result of a position that is beyond this value, so it tests nothing.
constexpr float kDecidedValue = 0.9F;

// As in successive halving, fewer and fewer turns get more and more of the simulations.
struct Stage {
  size_t turns;
  int divisor;
};
constexpr std::array<Stage, 2> kStages{{{12, 8}, {4, 1}}};

class Labeller {
 public:
  Labeller(const Labelling& labelling, uint64_t seed) : labelling_(labelling), random_(seed) {}

  AnyGame play_game() {
    AnyGame game(labelling_.rules);
    while (!game.winner() && game.length() < kLongestGame) {
      if (game.length() < kRandomOpeningTurns) {
        game.play(game.visit(
            [&](const auto& each) { return stack_turn(random_opening_turn(each, random_)); }));
      } else {
        game.play(search(game, *labelling_.player, labelling_.game_simulations).front().turn);
      }
    }
    return game;
  }

  std::optional<SuitePosition> label_from(const AnyGame& played, size_t turn) {
    AnyGame game(labelling_.rules, played.position(turn));
    SuitePosition found{{}, kPhases.size() * turn / played.length(), random_.chance(0.5), {}, 0};
    if (found.is_from_search) follow_search(game);
    if (game.winner()) return std::nullopt;
    found.position = game.position();

    // A game of its own has no history, which the suite's readers will not know either.
    game = AnyGame(labelling_.rules, found.position);
    const auto ranked = search(game, *labelling_.labeller, 2 * labelling_.simulations, true);
    if (std::abs(ranked.front().value) > kDecidedValue) return std::nullopt;
    auto& turns = found.good_turns;
    for (const RankedTurn& each : ranked) turns.push_back({each.turn, each.value});
    const size_t listed = std::min(turns.size(), kStages.front().turns);
    const auto others = std::span(turns).subspan(std::min(listed, turns.size() - 1));
    for (const LabelledTurn& other : others)
      found.other_turns += other.value / static_cast<float>(others.size());
    turns.resize(listed);
    for (const Stage& stage : kStages) {
      for (LabelledTurn& each : std::span(turns).first(std::min(stage.turns, listed)))
        each.value = value_of(game, each.turn, std::max(1, labelling_.simulations / stage.divisor));
      std::ranges::stable_sort(turns, std::greater(), &LabelledTurn::value);
    }
    found.other_turns = std::min(found.other_turns, found.value());
    return found;
  }

  Random& random() { return random_; }

 private:
  std::vector<RankedTurn> search(const AnyGame& game, const Evaluator& evaluator, int simulations,
                                 bool tries_every_turn = false) {
    searcher_->start(game, {{.simulations = simulations, .tries_every_turn = tries_every_turn},
                            &evaluator,
                            random_.next()});
    searcher_->run({labelling_.should_stop});
    return searcher_->ranked_turns();
  }

  // Goes a few turns down one of the lines that the player's search tried, good or bad.
  void follow_search(AnyGame& game) {
    const auto ranked = search(game, *labelling_.player, labelling_.game_simulations);
    auto line = searcher_->variation(ranked[random_.below(ranked.size())].turn);
    line.resize(1 + random_.below(std::min(line.size(), kDeepestInSearch)));
    for (const StackTurn& turn : line) game.play(turn);
  }

  float value_of(AnyGame game, const StackTurn& turn, int simulations) {
    const Colour mover = game.mover();
    game.play(turn);
    if (const auto winner = game.winner()) return *winner == mover ? 1 : -1;
    return -search(game, *labelling_.labeller, simulations).front().value;
  }

  const Labelling& labelling_;
  Random random_;
  std::unique_ptr<Searcher> searcher_ = MctsSettings().make_searcher();
};

}  // namespace

std::vector<SuitePosition> label_one_game(const Labelling& labelling, uint64_t seed) {
  Labeller labeller(labelling, seed);
  const AnyGame game = labeller.play_game();
  std::vector<SuitePosition> positions;
  // Each position comes from a part of the game of its own, so none is taken twice.
  for (size_t part = 0; part < kPositionsFromGame; ++part) {
    const size_t first = game.length() * part / kPositionsFromGame;
    const size_t end = game.length() * (part + 1) / kPositionsFromGame;
    if (first == end) continue;
    if (auto labelled = labeller.label_from(game, first + labeller.random().below(end - first)))
      positions.push_back(std::move(*labelled));
  }
  return positions;
}

}  // namespace gipfel
