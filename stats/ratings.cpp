#include "stats/ratings.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "stats/dispersion.h"

namespace gipfel {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// A pairing that has games, and what the current ratings say of it. Ratings are in log odds here.
struct Link {
  Index first = 0;
  Index second = 0;
  Pentanomial result;
  double expected = 0.5;  // the first player's score
  double leverage = 1;    // the share of the gap in rating that these games alone decide

  double games() const { return 2 * static_cast<double>(result.pairs()); }
  double game_variance() const { return expected * (1 - expected); }
  double information() const { return games() * game_variance(); }
  Dispersion dispersion() const { return Dispersion::around(expected, result, leverage); }
};

std::vector<Link> links_of(size_t players, std::span<const Pairing> pairings) {
  std::vector<Link> links;
  for (const auto& [first, second, result] : pairings) {
    if (first >= players || second >= players || first == second) {
      throw Error("cannot rate player {} against player {} among {}", first, second, players);
    }
    if (result.pairs() > 0) {
      links.push_back({static_cast<Index>(first), static_cast<Index>(second), result});
    }
  }
  return links;
}

// Games fix only differences, so each group of linked players is rated from one of them: the anchor
// if it is there, or else the first. This gives that origin for every player.
std::vector<Index> origins_of(size_t players, const std::vector<Link>& links, Index anchor) {
  std::vector<Index> origins(players);
  std::iota(origins.begin(), origins.end(), 0);
  for (const Link& link : links) {
    Index kept = origins[link.first];
    Index merged = origins[link.second];
    if (kept == merged) continue;
    if (merged == anchor || (kept != anchor && merged < kept)) std::swap(kept, merged);
    std::ranges::replace(origins, merged, kept);
  }
  return origins;
}

// The weighted Laplacian of the links, which is the shape of every information matrix here.
template <typename Weight>
MatrixXd laplacian(Index players, const std::vector<Link>& links, const Weight& weight_of) {
  MatrixXd matrix = MatrixXd::Zero(players, players);
  for (const Link& link : links) {
    const double weight = weight_of(link);
    matrix(link.first, link.first) += weight;
    matrix(link.second, link.second) += weight;
    matrix(link.first, link.second) -= weight;
    matrix(link.second, link.first) -= weight;
  }
  return matrix;
}

class RatingFit {
 public:
  RatingFit(std::vector<Link> links, const std::vector<Index>& origins)
      : links_(std::move(links)), players_(std::ssize(origins)), free_(players_) {
    for (Index player = 0; player < players_; ++player) {
      free_[player] = origins[player] == player ? 0 : 1;
    }
    ratings_.setZero(players_);
    // Leverages cost a matrix inverse, so they are renewed only once the ratings have settled.
    for (int round = 0; round < kMaxIterations; ++round) {
      const VectorXd before = ratings_;
      settle_ratings();
      renew_leverages();
      if ((ratings_ - before).lpNorm<Eigen::Infinity>() < kTolerance) break;
    }
  }

  const VectorXd& ratings() const { return ratings_; }

  // Returns the sandwich estimate of the variances. The likelihood takes games as independent, and
  // the sandwich's middle term corrects each link by the measured variance of its pairs. Short
  // matches borrow that variance from the whole event.
  VectorXd variances() const {
    Dispersion pooled;
    for (const Link& link : links_) {
      const Dispersion own = link.dispersion();
      pooled.observed += own.observed;
      pooled.possible += own.possible;
    }
    const double usual = pooled.shrunk_towards(Dispersion::kOfIndependentGames);
    const MatrixXd filling = laplacian(players_, links_, [usual](const Link& link) {
      return link.information() * link.dispersion().shrunk_towards(usual) /
             Dispersion::kOfIndependentGames;
    });
    return (covariance_ * filling).cwiseProduct(covariance_).rowwise().sum();
  }

 private:
  static constexpr int kMaxIterations = 100;
  static constexpr double kTolerance = 1e-4;  // 0.02 Elo
  // A wider gap would round a link's information to nothing.
  static constexpr double kCertainGap = 20;

  // Factorises with the origins held at zero.
  template <typename Weight>
  Eigen::LLT<MatrixXd> factorise(const Weight& weight_of) const {
    MatrixXd matrix =
        free_.asDiagonal() * laplacian(players_, links_, weight_of) * free_.asDiagonal();
    matrix.diagonal().array() += 1 - free_.array();
    return Eigen::LLT<MatrixXd>(matrix);
  }

  // Runs Newton's method, with `leverage` of a drawn game added to each link's real games.
  void settle_ratings() {
    for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
      VectorXd gradient = VectorXd::Zero(players_);
      for (const Link& link : links_) {
        const double surplus = link.games() * (link.result.score() - link.expected) +
                               link.leverage * (0.5 - link.expected);
        gradient[link.first] += surplus;
        gradient[link.second] -= surplus;
      }
      const VectorXd step = factorise([](const Link& link) {
                              return (link.games() + link.leverage) * link.game_variance();
                            }).solve(gradient.cwiseProduct(free_));
      move_ratings(step);
      if (step.lpNorm<Eigen::Infinity>() < kTolerance) break;
    }
  }

  // No gap changes by more than 1 at a time, since the curvature is a poor guide beyond that.
  void move_ratings(const VectorXd& step) {
    double longest = 1;
    for (const Link& link : links_) {
      longest = std::max(longest, std::abs(step[link.first] - step[link.second]));
    }
    ratings_ += step / longest;
    for (Link& link : links_) {
      const double gap = ratings_[link.first] - ratings_[link.second];
      link.expected = 1 / (1 + std::exp(-std::clamp(gap, -kCertainGap, kCertainGap)));
    }
  }

  void renew_leverages() {
    covariance_ = factorise([](const Link& link) {
                    return link.information();
                  }).solve(MatrixXd(free_.asDiagonal()));
    for (Link& link : links_) {
      const double gap_variance = covariance_(link.first, link.first) +
                                  covariance_(link.second, link.second) -
                                  2 * covariance_(link.first, link.second);
      link.leverage = link.information() * gap_variance;
    }
  }

  std::vector<Link> links_;
  Index players_;
  VectorXd free_;  // 0 for an origin, and 1 for any other player
  VectorXd ratings_;
  MatrixXd covariance_;  // of the ratings, if all games were independent
};

}  // namespace

std::vector<Estimate> fit_ratings(size_t players, std::span<const Pairing> pairings,
                                  size_t anchor) {
  if (anchor >= players) throw Error("cannot anchor ratings at player {} of {}", anchor, players);
  const std::vector<Link> links = links_of(players, pairings);
  const std::vector<Index> origins = origins_of(players, links, static_cast<Index>(anchor));
  const RatingFit fit(links, origins);
  const VectorXd variances = fit.variances();

  std::vector<Estimate> estimates;
  estimates.reserve(players);
  for (Index player = 0; player < variances.size(); ++player) {
    const double elo = kEloPerLogOdds * fit.ratings()[player];
    const double reach = std::hypot(kZ95 * kEloPerLogOdds * std::sqrt(variances[player]),
                                    origins[player] == origins[anchor] ? 0 : kUnknownElo);
    estimates.push_back({elo, elo - reach, elo + reach});
  }
  return estimates;
}

}  // namespace gipfel
