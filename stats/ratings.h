#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "stats/pairs.h"

namespace gipfel {

// The pairs that two players have played, seen from `first`.
struct Pairing {
  size_t first = 0;
  size_t second = 0;
  Pentanomial result{};
};

// Each player's Bradley-Terry rating in Elo, with the anchor at exactly 0.
//
// The likelihood is penalised by Jeffreys' prior (Firth 1993), which amounts to one drawn game for
// each rating, shared among the pairings that fix it. It keeps clean sweeps finite, and unlike a
// prior that pulls towards the anchor it does not squash a long ladder. Of players that no chain of
// games links to the anchor, the first of each group is put at 0 ± kUnknownElo.
std::vector<Estimate> fit_ratings(size_t players, std::span<const Pairing> pairings, size_t anchor);

}  // namespace gipfel
