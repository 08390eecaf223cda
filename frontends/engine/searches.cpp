#include "frontends/engine/searches.h"

#include <algorithm>
#include <cmath>

#include "core/perft.h"
#include "core/text/turn_text.h"
#include "search/classic/classic.h"

namespace gipfel {
namespace {

constexpr double kSecondsBetweenInfo = 0.5;
// Perft counts to this depth without looking for `stop`.
template <GameType G>
constexpr int kUnbrokenPerftDepth = std::same_as<G, Gipf> ? 2 : 1;

std::string info_line(const AnyGame& game, int depth, int64_t nodes, double seconds,
                      const std::string& score, const std::vector<StackTurn>& variation,
                      int rank = 0) {
  const int64_t speed = std::llround(static_cast<double>(nodes) / std::max(seconds, 1e-6));
  std::string line = fmt::format("info depth {}{} nodes {} nps {} time {} score {} pv", depth,
                                 rank > 0 ? fmt::format(" multipv {}", rank) : "", nodes, speed,
                                 std::llround(1000 * seconds), score);
  for (const std::string& turn : turn_texts(game.position(), variation))
    line.append(" ").append(turn);
  return line;
}

// `turns` counts both sides' turns; the score counts the winner's.
std::string mate_score(bool wins, int turns) {
  return fmt::format("mate {}{}", wins ? "" : "-", (turns + 1) / 2);
}

void say_lines(const SearchJob& job, const MctsSearcher& searcher, double seconds) {
  const AnySearch& player = searcher.player;
  const auto ranked = searcher.lines > 1 ? player.ranked_turns() : std::vector{player.choice()};
  for (int i = 0; i < std::min<int64_t>(searcher.lines, std::ssize(ranked)); ++i) {
    const Edge& edge = ranked[i].edge;
    const std::string score = edge.proof != Proof::kNone
                                  ? mate_score(edge.proof == Proof::kWin, edge.turns_to_end)
                                  : fmt::format("cp {}", std::lround(1000 * ranked[i].shown_value));
    const auto variation = player.variation(ranked[i]);
    job.say(info_line(job.game, static_cast<int>(variation.size()), player.simulations(), seconds,
                      score, variation, searcher.lines > 1 ? i + 1 : 0));
  }
}

bool is_decisive(const auto& result) { return std::abs(result.score) > kClassicScale; }

std::string classic_score(const auto& result) {
  if (!is_decisive(result)) return fmt::format("cp {}", result.score / (kClassicScale / 1000));
  return mate_score(result.score > 0, result.depth - (std::abs(result.score) - kClassicWin));
}

// The table is sized by the depth and cleared before the first poll, which a short search cannot
// afford. Each of these depths takes longer than the time that it is given for.
int classic_depth_within(double seconds) {
  if (seconds < 0.002) return 5;
  if (seconds < 0.02) return 6;
  return seconds < 0.1 ? 7 : kMaxClassicDepth;
}

template <GameType G>
StackTurn classic_turn(const SearchJob& job, const GameOf<G>& game) {
  const Stopwatch clock;
  GoLimits limits = job.limits;
  if (limits.seconds && limits.usual_seconds)
    limits.seconds = std::min(*limits.seconds, *limits.usual_seconds);
  int depth = std::min(limits.depth.value_or(kMaxClassicDepth), kMaxClassicDepth);
  if (limits.seconds) depth = std::min(depth, classic_depth_within(*limits.seconds));
  const auto choice_of = [&](const ClassicResult<G>& result) {
    return stack_turn(
        result.best_turns[Random(turn_seed(job.seed, game)).below(result.best_turns.size())]);
  };

  bool has_enough = false;
  const auto should_stop = [&] {
    return has_enough || job.is_stopped() || (limits.seconds && clock.seconds() >= *limits.seconds);
  };
  const auto on_depth = [&](const ClassicResult<G>& result) {
    job.say(info_line(job.game, result.depth, result.nodes, clock.seconds(), classic_score(result),
                      {choice_of(result)}));
    has_enough = is_decisive(result) || (limits.nodes && result.nodes >= *limits.nodes);
  };
  std::vector<typename G::Turn> only(limits.turns.size());
  std::ranges::transform(limits.turns, only.begin(), turn_in<G>);
  return choice_of(
      classic_search<G>(game.rules(), game.position(), depth, should_stop, on_depth, only));
}

template <GameType G>
std::optional<uint64_t> stoppable_perft(const SearchJob& job, const typename G::Position& position,
                                        int depth) {
  if (depth <= kUnbrokenPerftDepth<G>) return perft<G>(job.game.rules(), position, depth);
  if (job.is_stopped()) return std::nullopt;
  typename G::TurnList list;
  list.generate(job.game.rules(), position);
  list.require_whole();
  uint64_t total = 0;
  for (const auto& turn : list.turns()) {
    const auto below = stoppable_perft<G>(job, play(position, turn), depth - 1);
    if (!below) return std::nullopt;
    total += *below;
  }
  return total;
}

}  // namespace

std::vector<StackTurn> search_with_mcts(const SearchJob& job, const MctsSearcher& searcher) {
  const Stopwatch clock;
  const GoLimits& limits = job.limits;
  SearchLimits own_limits{
      .simulations = limits.nodes.value_or(limits.depth ? kMaxDepthSimulations : 0),
      .level = searcher.level,
      .elo = searcher.elo,
      .tries_every_turn = searcher.lines > 1};
  if (limits.seconds) own_limits.keep_within({limits.usual_seconds.value_or(0), *limits.seconds});
  AnySearch& player = searcher.player;
  player.begin(job.game, own_limits, job.seed, limits.turns);

  double next_info = kSecondsBetweenInfo;
  int64_t polls = 0;
  player.run(searcher.evaluator, searcher.threads, [&] {
    if (++polls % 64 == 0 && clock.seconds() >= next_info) {
      say_lines(job, searcher, clock.seconds());
      next_info = clock.seconds() + kSecondsBetweenInfo;
    }
    return job.is_stopped() ||
           (limits.depth && std::ssize(player.principal_variation()) >= *limits.depth);
  });
  say_lines(job, searcher, clock.seconds());
  return player.principal_variation();
}

std::vector<StackTurn> search_with_classic(const SearchJob& job) {
  return {job.game.visit([&](const auto& game) { return classic_turn(job, game); })};
}

void count_perft(const SearchJob& job, int depth) {
  uint64_t total = depth == 0 ? 1 : 0;
  for (const StackTurn& turn : depth > 0 ? job.game.legal_turns() : std::vector<StackTurn>()) {
    const auto below = job.game.visit([&]<GameType G>(const GameOf<G>& game) {
      return stoppable_perft<G>(job, play(game.position(), turn_in<G>(turn)), depth - 1);
    });
    if (!below) {
      job.say("info string perft was stopped");
      return;
    }
    job.say(fmt::format("info string {} {}", turn_text(job.game.position(), turn), *below));
    total += *below;
  }
  job.say(fmt::format("nodes {}", total));
}

}  // namespace gipfel
