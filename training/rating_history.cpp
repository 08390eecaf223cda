#include "training/rating_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "stats/ratings.h"

namespace gipfel {

namespace {

// Games across a wider gap than this are too one-sided to say much.
constexpr double kReach = 300;

// A recent snapshot has had at most this share of the latest one's games.
constexpr double kRecentShare = 0.7;

// An interim verdict must hold at 99.9%. From few games, whose interval is less to be trusted, it
// must hold by a far wider margin.
constexpr double kInterimWidening = 3.29 / kZ95;
constexpr int64_t kFewPairs = 20;
constexpr double kFewPairsWidening = 3;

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

void RatingHistory::forget_opponent() { std::erase_if(matches, is_against_opponent); }

void RatingHistory::start_anew() {
  matches.clear();
  snapshots.resize(std::min<size_t>(snapshots.size(), 1));
}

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

std::vector<Estimate> RatingHistory::ratings_over_latest() const {
  return fit(*this, snapshots.size() - 1);
}

std::optional<RecentGain> RatingHistory::recent_gain() const {
  if (matches.empty()) return std::nullopt;
  const auto rival = recent_rival({});
  const auto is_direct = [&](const RatingMatch& match) {
    return match.snapshot == std::ssize(snapshots) - 1 && match.rival == rival;
  };
  if (!rival || *rival == 0 || std::ranges::none_of(matches, is_direct)) return std::nullopt;
  return RecentGain{snapshots[*rival].games, fit(*this, *rival).back()};
}

std::optional<int> RatingHistory::recent_rival(const std::set<int>& lost) const {
  const double most_games = kRecentShare * static_cast<double>(snapshots.back().games);
  for (int rival = static_cast<int>(snapshots.size()) - 2; rival >= 0; --rival) {
    const bool is_old_enough =
        rival == 0 || static_cast<double>(snapshots[rival].games) <= most_games;
    if (is_old_enough && !lost.contains(rival)) return rival;
  }
  return std::nullopt;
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

std::string RatingHistory::verdict_text(bool is_final) const {
  int64_t pairs = 0;
  for (const RatingMatch& match : matches)
    pairs += match.snapshot == std::ssize(snapshots) - 1 ? match.result.pairs() : 0;
  const Estimate gain = gains().back();
  const double interim = pairs < kFewPairs ? kFewPairsWidening : kInterimWidening;
  const double widening = is_final ? 1 : interim;
  const char* verdict = is_final ? "shows no difference from" : "is not yet shown to differ from";
  if (std::lerp(gain.value, gain.low, widening) > 0) verdict = "is stronger than";
  if (std::lerp(gain.value, gain.high, widening) < 0) verdict = "is weaker than";
  std::string text = fmt::format("{} {}: {} at {} simulations", verdict, start_name(),
                                 elo_text(gain), simulations);
  if (has_met_opponent())
    text += fmt::format(", and {} against {}", elo_text(ratings().back()), opponent);
  return text;
}

}  // namespace gipfel
