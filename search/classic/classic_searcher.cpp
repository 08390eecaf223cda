#include "search/classic/classic_searcher.h"

#include "base/stopwatch.h"
#include "search/any_game_searcher.h"
#include "search/classic/classic.h"

namespace gipfel {
namespace {

// The hash table is sized by the depth and cleared before the first poll, which a short search
// cannot afford. Each of these depths takes longer than the time that it is returned for.
int classic_depth_within(double seconds) {
  if (seconds < 0.002) return 5;
  if (seconds < 0.02) return 6;
  return seconds < 0.1 ? 7 : kMaxClassicDepth;
}

template <GameType G>
class ClassicSearcher final : public Searcher {
 public:
  explicit ClassicSearcher(const ClassicSettings& /*settings*/) {}

  void start(const AnyGame& any_game, const SearchRequest& request) override {
    clock_.lap();
    limits_ = request.limits;
    if (limits_.usual_seconds > 0) limits_.keep_within({0, limits_.usual_seconds});
    int max_depth = limits_.seconds > 0 ? classic_depth_within(limits_.seconds) : kMaxClassicDepth;
    if (limits_.depth > 0) max_depth = std::min(max_depth, limits_.depth);
    const GameOf<G>& game = any_game.as<G>();
    seed_ = turn_seed(request.seed, game);
    search_ = std::make_unique<ClassicSearch<G>>(game.rules(), game.position(), max_depth,
                                                 request.root_turns_in<G>());
  }

  void run(const SearchCallbacks& callbacks) override {
    const auto should_stop = [&] {
      return (callbacks.should_stop && callbacks.should_stop()) ||
             (limits_.seconds > 0 && clock_.seconds() >= limits_.seconds);
    };
    while (!is_done() && search_->deepen(should_stop)) {
      if (callbacks.on_progress) callbacks.on_progress();
    }
  }

  // Alpha-beta knows the value of its choice alone.
  std::vector<RankedTurn> best_turns(size_t /*most*/) const override {
    const ClassicResult<G>& result = search_->result();
    const auto& ties = result.best_turns;
    return {
        {.turn = stack_turn(ties[Random(seed_).below(ties.size())]),
         .value = std::clamp(static_cast<float>(result.score) / kClassicScale, -1.0F, 1.0F),
         .turns_to_end = is_proven() ? result.depth + kClassicWin - std::abs(result.score) : 0}};
  }

  std::vector<StackTurn> variation(const StackTurn& first) const override { return {first}; }
  int64_t nodes() const override { return search_->result().nodes; }
  int depth() const override { return search_->result().depth; }

 private:
  bool is_proven() const { return std::abs(search_->result().score) > kClassicScale; }
  bool is_done() const {
    return !search_->can_deepen() || is_proven() ||
           (limits_.simulations > 0 && nodes() >= limits_.simulations);
  }

  SearchLimits limits_;
  uint64_t seed_ = 0;
  Stopwatch clock_;
  std::unique_ptr<ClassicSearch<G>> search_;
};

}  // namespace

std::unique_ptr<Searcher> ClassicSettings::make_searcher() const {
  return std::make_unique<AnyGameSearcher<ClassicSearcher, ClassicSettings>>(*this);
}

}  // namespace gipfel
