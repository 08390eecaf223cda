#pragma once

#include <memory>

#include "search/player.h"
#include "search/searcher.h"

namespace gipfel {

// Lets any Searcher play matches. The searcher calls its network itself, so its leaves are not
// batched with those of other games.
template <GameType G = Gipf>
class SearcherPlayer : public Player<G> {
 public:
  // Once `stop` is set, decisions are cut short and must not be used.
  SearcherPlayer(std::unique_ptr<Searcher> searcher, SearchRequest request,
                 const StopFlag* stop = nullptr)
      : searcher_(std::move(searcher)), request_(std::move(request)), stop_(stop) {}

  const SearchLimits& limits() const { return request_.limits; }
  // The new limits hold from the next turn on.
  void set_limits(const SearchLimits& limits) { request_.limits = limits; }

  void begin_turn(const GameOf<G>& game, Random& random) override {
    request_.seed = random.next();
    searcher_->start(game, request_);
    searcher_->run({[this] { return stop_ != nullptr && stop_->load(); }});
  }

  Choice<G> decide() override {
    const RankedTurn best = searcher_->ranked_turns(1).front();
    Choice<G> decision;
    decision.turn = turn_in<G>(best.turn);
    decision.value = best.value;
    decision.proven = best.turns_to_end > 0;
    decision.simulations = searcher_->nodes();
    return decision;
  }

  Judge judge() const override { return Judge::kBySearch; }

 private:
  std::unique_ptr<Searcher> searcher_;
  SearchRequest request_;
  const StopFlag* stop_;
};

}  // namespace gipfel
