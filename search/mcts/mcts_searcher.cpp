#include "search/mcts/mcts_searcher.h"

#include "search/any_game_searcher.h"
#include "search/mcts/search_threads.h"

namespace gipfel {
namespace {

// A search that is limited by depth ends here at the latest, since its variation may never grow.
constexpr int64_t kMaxDepthSimulations = 500'000;
constexpr double kSecondsBetweenProgress = 0.5;
constexpr int64_t kPollsBetweenClockReadings = 64;

template <GameType G>
class MctsSearcher final : public Searcher {
 public:
  explicit MctsSearcher(const PuctSettings& settings) : player_(settings, {}) {}

  void start(const AnyGame& game, const SearchRequest& request) override {
    if (request.evaluator == nullptr) throw Error("mcts needs a model");
    request_ = request;
    SearchLimits& limits = request_.limits;
    if (limits.depth > 0 && limits.simulations == 0) limits.simulations = kMaxDepthSimulations;
    game_ = game.as<G>();
    random_ = Random(turn_seed(request.seed, game_));
    player_.set_root_turns(request.root_turns_in<G>());
    player_.set_limits(limits);
    player_.begin_turn(game_, random_);
  }

  void run(const SearchCallbacks& callbacks) override {
    Stopwatch since_progress;
    int64_t polls = 0;
    run_search(player_, *request_.evaluator, request_.threads, [&] {
      if (callbacks.on_progress && ++polls % kPollsBetweenClockReadings == 0 &&
          since_progress.seconds() >= kSecondsBetweenProgress) {
        callbacks.on_progress();
        since_progress.lap();
      }
      return has_reached_depth() || (callbacks.should_stop && callbacks.should_stop());
    });
    if (callbacks.on_progress) callbacks.on_progress();
  }

  std::vector<RankedTurn> best_turns(size_t most) const override {
    std::vector<RankedTurn> ranked;
    for (const auto& [turn, edge] :
         most == 1 ? std::vector{player_.choice()} : player_.ranked_turns()) {
      ranked.push_back({stack_turn(turn), edge.value, edge.visits,
                        edge.proof == Proof::kNone ? 0 : edge.turns_to_end});
    }
    return ranked;
  }

  std::vector<StackTurn> variation(const StackTurn& first) const override {
    std::vector<StackTurn> turns;
    for (const auto& turn : player_.variation(turn_in<G>(first))) turns.push_back(stack_turn(turn));
    return turns;
  }

  int64_t nodes() const override { return player_.simulations(); }

 private:
  bool has_reached_depth() const {
    const int wanted = request_.limits.depth;
    return wanted > 0 && std::ssize(player_.principal_variation()) >= wanted;
  }

  PuctPlayer<G> player_;
  SearchRequest request_;
  GameOf<G> game_;
  Random random_{0};
};

}  // namespace

std::unique_ptr<Searcher> MctsSettings::make_searcher() const {
  return std::make_unique<AnyGameSearcher<MctsSearcher, PuctSettings>>(*this);
}

}  // namespace gipfel
