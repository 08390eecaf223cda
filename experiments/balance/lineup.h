#pragma once

#include "arena/run_context.h"
#include "experiments/balance/panel.h"

namespace gipfel {

// The contenders that play one side: a player's settings with each of some models, at each of some
// multiples of its search.
class Lineup {
 public:
  Lineup() = default;
  // With no `models`, the player has its own.
  Lineup(const RunContext& run, const PlayerSettings& player, std::vector<std::string> models,
         const std::vector<double>& factors = {1});

  size_t models() const { return contenders_.size() / strengths_; }
  // A lone contender takes every seat.
  const Contender& at(PanelSeat seat) const { return contenders_[index_of(seat)]; }
  const std::string& label_at(PanelSeat seat) const { return labels_[index_of(seat)]; }
  std::span<const Contender> all() const { return contenders_; }

 private:
  size_t index_of(PanelSeat seat) const {
    return (seat.model * strengths_ + seat.strength) % contenders_.size();
  }

  size_t strengths_ = 1;
  std::vector<Contender> contenders_;
  std::vector<std::string> labels_;
};

}  // namespace gipfel
