#include "training/rating_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "stats/ratings.h"

namespace gipfel {

namespace {

// Games across a wider gap than this are too one-sided to say much.
constexpr double kReach = 300;

bool is_against_opponent(const RatingMatch& match) { return match.rival == RatingMatch::kOpponent; }

// The opponent is the player after the last snapshot.
std::vector<Estimate> fit(const RatingHistory& history, size_t anchor) {
  const size_t opponent = history.snapshots.size();
  std::vector<Pairing> pairings;
  pairings.reserve(history.matches.size());
  for (const RatingMatch& match : history.matches) {
    pairings.push_back({static_cast<size_t>(match.snapshot),
                        is_against_opponent(match) ? opponent : static_cast<size_t>(match.rival),
                        match.result});
  }
  auto ratings = fit_ratings(opponent + 1, pairings, anchor);
  ratings.pop_back();
  return ratings;
}

}  // namespace

bool RatingHistory::has_met_opponent() const {
  return std::ranges::any_of(matches, is_against_opponent);
}

int64_t RatingHistory::games() const {
  int64_t sum = 0;
  for (const RatingMatch& match : matches) sum += 2 * match.result.pairs();
  return sum;
}

double RatingHistory::seconds() const {
  double sum = 0;
  for (const RatingMatch& match : matches) sum += match.seconds;
  return sum;
}

double RatingHistory::seconds_per_game(bool against_opponent) const {
  const auto latest =
      std::ranges::find(matches.rbegin(), matches.rend(), against_opponent, is_against_opponent);
  if (latest == matches.rend()) return INFINITY;
  return latest->seconds / static_cast<double>(2 * latest->result.pairs());
}

std::vector<Estimate> RatingHistory::gains() const { return fit(*this, 0); }

std::vector<Estimate> RatingHistory::ratings() const {
  return fit(*this, has_met_opponent() ? snapshots.size() : 0);
}

// Each link between a snapshot and the start adds its own error, so the earliest rival within reach
// is the best. In a run that moves little, that is always the start itself.
std::optional<int> RatingHistory::next_rival(const std::set<int>& lost) const {
  const int latest = static_cast<int>(snapshots.size()) - 1;
  const auto elos = gains();
  const bool has_played = !matches.empty() && matches.back().snapshot == latest;
  // A chain with one-sided links can leave open even whether the run has gained or lost.
  if (has_played && elos[latest].low <= 0 && elos[latest].high >= 0 && !lost.contains(0)) return 0;
  const double expected = elos[has_played ? latest : latest - 1].value;
  const auto gap = [&](int rival) {
    return std::max(kReach, std::abs(elos[rival].value - expected));
  };
  std::optional<int> best;
  for (int rival = 0; rival < latest; ++rival) {
    if (!lost.contains(rival) && (!best || gap(rival) < gap(*best))) best = rival;
  }
  return best;
}

std::string RatingHistory::start_name() const {
  const int64_t before = snapshots.front().games;
  return before == 0 ? "its start" : fmt::format("itself after {} games", before);
}

std::string RatingHistory::verdict_text() const {
  const Estimate gain = gains().back();
  const char* verdict = "shows no difference from";
  if (gain.low > 0) verdict = "is stronger than";
  if (gain.high < 0) verdict = "is weaker than";
  std::string text = fmt::format("{} {}: {} at {} simulations", verdict, start_name(),
                                 elo_text(gain), simulations);
  if (has_met_opponent())
    text += fmt::format(", and {} against {}", elo_text(ratings().back()), opponent);
  return text;
}

}  // namespace gipfel
