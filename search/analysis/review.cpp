#include "search/analysis/review.h"

#include "core/potentials/stack_rows.h"
#include "core/potentials/stack_symmetry.h"
#include "search/analysis/explanation.h"

namespace gipfel {
namespace {

// A line shows at least the turn and its answer.
constexpr size_t kLeastTurnsShown = 2;

std::vector<StackTurn> shown_part(std::vector<StackTurn> line, const Explanation& explanation) {
  line.resize(std::min(line.size(), std::max(explanation.turns, kLeastTurnsShown)));
  return line;
}

}  // namespace

TurnReview review_turn(const Rules& rules, const StackPosition& position, const StackTurn& played,
                       const RatedTurn& best, const RatedTurn& reply) {
  const StackPosition after = play(position, played);
  RatedTurn line{{played}};
  if (const auto won = winner(rules, after)) {
    line.win_chance = won == position.mover ? 1 : 0;
  } else {
    line.win_chance = 1 - reply.win_chance;
    line.variation.insert(line.variation.end(), reply.variation.begin(), reply.variation.end());
  }
  TurnReview review{.win_chance = line.win_chance,
                    .is_best = are_mirror_images(play(position, best.variation.front()), after)};
  if (!review.is_best) review.chance_lost = std::max(0.0, best.win_chance - line.win_chance);
  review.verdict = static_cast<Grade>(
      std::ranges::count_if(kGradeLosses, [&](double loss) { return review.chance_lost >= loss; }));
  if (review.verdict == Grade::kSound) return review;

  const Explanation explanation = explain(rules, position, line, best);
  review.explanation = explanation.text;
  review.refutation = shown_part(line.variation, explanation);
  review.better_line = shown_part(best.variation, explanation);
  return review;
}

}  // namespace gipfel
