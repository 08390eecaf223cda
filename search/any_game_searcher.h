#pragma once

#include <memory>

#include "search/searcher.h"

namespace gipfel {

// Serves both games with a Searcher that is a template on the game type. It builds a
// `Typed<G>(settings)` whenever the type changes, so `Typed<G>::start` may call `game.as<G>()`.
template <template <GameType> class Typed, typename Settings>
class AnyGameSearcher final : public Searcher {
 public:
  explicit AnyGameSearcher(const Settings& settings) : settings_(settings) {}

  void start(const AnyGame& game, const SearchRequest& request) override {
    game.visit([&]<GameType G>(const GameOf<G>& /*typed*/) {
      if (dynamic_cast<Typed<G>*>(typed_.get()) == nullptr)
        typed_ = std::make_unique<Typed<G>>(settings_);
    });
    typed_->start(game, request);
  }
  void run(const SearchCallbacks& callbacks) override { typed_->run(callbacks); }
  std::vector<RankedTurn> best_turns(size_t most) const override {
    return typed_->best_turns(most);
  }
  std::vector<StackTurn> variation(const StackTurn& first) const override {
    return typed_->variation(first);
  }
  int64_t nodes() const override { return typed_->nodes(); }
  int depth() const override { return typed_->depth(); }

 private:
  Settings settings_;
  std::unique_ptr<Searcher> typed_;
};

}  // namespace gipfel
