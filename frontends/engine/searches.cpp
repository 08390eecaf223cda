#include "frontends/engine/searches.h"

#include <algorithm>
#include <cmath>

#include "base/stopwatch.h"
#include "base/text.h"
#include "core/perft.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

// Perft counts to this depth without looking for `stop`.
template <GameType G>
constexpr int kUnbrokenPerftDepth = std::same_as<G, Gipf> ? 2 : 1;

// A mate score counts only the winner's turns.
std::string score_text(const RankedTurn& ranked) {
  if (ranked.turns_to_end == 0) return fmt::format("cp {}", std::lround(1000 * ranked.shown_value));
  return fmt::format("mate {}{}", ranked.value > 0 ? "" : "-", (ranked.turns_to_end + 1) / 2);
}

void say_info(const GoJob& job, const Searcher& searcher, int lines, double seconds) {
  const int64_t nodes = searcher.nodes();
  const int64_t speed = std::llround(static_cast<double>(nodes) / std::max(seconds, 1e-6));
  for (int rank = 1; const RankedTurn& ranked : searcher.ranked_turns(lines)) {
    const auto variation = turn_texts(job.game.position(), searcher.variation(ranked.turn));
    job.say(fmt::format("info depth {}{} nodes {} nps {} time {} score {} pv {}",
                        searcher.depth() > 0 ? searcher.depth() : std::ssize(variation),
                        lines > 1 ? fmt::format(" multipv {}", rank++) : "", nodes, speed,
                        std::llround(1000 * seconds), score_text(ranked), join(variation, " ")));
  }
}

template <GameType G>
std::optional<uint64_t> stoppable_perft(const GoJob& job, const typename G::Position& position,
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

std::vector<StackTurn> search_and_report(const GoJob& job, Searcher& searcher,
                                         const SearchRequest& request, int lines) {
  const Stopwatch clock;
  searcher.start(job.game, request);
  searcher.run({job.is_stopped, [&] { say_info(job, searcher, lines, clock.seconds()); }});
  return searcher.variation(searcher.choice());
}

void count_perft(const GoJob& job, int depth) {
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
