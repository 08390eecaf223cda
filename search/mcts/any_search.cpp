#include "search/mcts/any_search.h"

#include <variant>

#include "search/mcts/search_threads.h"

namespace gipfel {
namespace {

template <GameType G>
struct Search {
  explicit Search(const PuctSettings& settings) : player(settings, {}) {}

  GameOf<G> game;
  Random random{0};
  PuctPlayer<G> player;
};

template <GameType G>
RankedTurn ranked_turn(const RootTurn<G>& root) {
  return {stack_turn(root.turn), root.edge, root.shown_value};
}

}  // namespace

struct AnySearch::State {
  explicit State(const PuctSettings& settings) : search(std::in_place_index<0>, settings) {}

  decltype(auto) with_player(const auto& work) {
    return std::visit([&](auto& each) { return work(each.player); }, search);
  }

  std::variant<Search<Gipf>, Search<Potentials>> search;
};

AnySearch::AnySearch(const PuctSettings& settings)
    : settings_(settings), state_(std::make_unique<State>(settings)) {}
AnySearch::AnySearch(AnySearch&&) noexcept = default;
AnySearch& AnySearch::operator=(AnySearch&&) noexcept = default;
AnySearch::~AnySearch() = default;

void AnySearch::begin(const AnyGame& game, const SearchLimits& limits, uint64_t seed,
                      std::span<const StackTurn> only) {
  game.visit([&]<GameType G>(const GameOf<G>& typed) {
    auto* search = std::get_if<Search<G>>(&state_->search);
    if (search == nullptr) search = &state_->search.emplace<Search<G>>(settings_);
    search->game = typed;
    search->random = Random(turn_seed(seed, typed));
    std::vector<typename G::Turn> turns(only.size());
    std::ranges::transform(only, turns.begin(), turn_in<G>);
    search->player.set_root_turns(std::move(turns));
    search->player.set_limits(limits);
    search->player.begin_turn(search->game, search->random);
  });
}

void AnySearch::run(const Evaluator& evaluator, int threads,
                    const std::function<bool()>& should_stop) {
  state_->with_player([&](auto& player) { run_search(player, evaluator, threads, should_stop); });
}

RankedTurn AnySearch::choice() const {
  return state_->with_player([](const auto& player) { return ranked_turn(player.choice()); });
}

std::vector<RankedTurn> AnySearch::ranked_turns() const {
  std::vector<RankedTurn> ranked;
  state_->with_player([&](const auto& player) {
    for (const auto& root : player.ranked_turns()) ranked.push_back(ranked_turn(root));
  });
  return ranked;
}

std::vector<StackTurn> AnySearch::variation(const RankedTurn& first) const {
  std::vector<StackTurn> turns;
  state_->with_player([&]<GameType G>(const PuctPlayer<G>& player) {
    for (const auto& turn : player.variation({turn_in<G>(first.turn), first.edge}))
      turns.push_back(stack_turn(turn));
  });
  return turns;
}

int64_t AnySearch::simulations() const {
  return state_->with_player([](const auto& player) { return player.simulations(); });
}

}  // namespace gipfel
