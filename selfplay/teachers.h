#pragma once

#include <memory>

#include "search/mcts/gumbel.h"

// The searches that play self-play's games, and give its targets.
namespace gipfel {

enum class SelfplaySearch : uint8_t { kGumbel, kPuct };

struct TeacherSettings {
  SelfplaySearch search = SelfplaySearch::kGumbel;
  int simulations = 32;
  GumbelSettings gumbel;
  double full_search_share = 1;
  int fast_simulations = 8;
};

template <GameType G = Gipf>
std::unique_ptr<Player<G>> make_teacher(const TeacherSettings& settings);

}  // namespace gipfel
