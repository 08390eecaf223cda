#include "search/analysis/analysis_json.h"

#include "core/text/position_text.h"
#include "core/text/turn_text.h"

namespace gipfel {

Json analysis_json(const AnyGame& game, std::span<const PositionAnalysis> analyses) {
  Json positions = Json::array();
  Json mistakes = Json::array();
  for (size_t i = 0; i < analyses.size(); ++i) {
    const StackPosition position = game.position(i);
    const TurnReview& review = analyses[i].review;
    Json entry{{"turn", i + 1},
               {"position", position_text(position)},
               {"mover", to_lower(colour_name(position.mover))},
               {"white_win_chance", analyses[i].white_win_chance},
               {"best", Json::array()},
               {"played", nullptr}};
    for (const RatedTurn& turn : analyses[i].best) {
      const auto texts = turn_texts(position, turn.variation);
      entry["best"].push_back({{"turn", texts.front()},
                               {"win_chance", turn.win_chance},
                               {"visits", turn.visits},
                               {"variation", texts}});
    }
    if (i + 1 < analyses.size()) {
      entry.update(Json{{"played", turn_text(position, game.turn(i))},
                        {"chance_lost", review.chance_lost},
                        {"verdict", review.verdict_name()}});
    }
    if (review.verdict != Grade::kSound) {
      mistakes.push_back({{"turn", i + 1},
                          {"mover", entry["mover"]},
                          {"played", entry["played"]},
                          {"verdict", entry["verdict"]},
                          {"chance_lost", entry["chance_lost"]},
                          {"better", entry["best"][0]["turn"]},
                          {"explanation", review.explanation},
                          {"refutation", turn_texts(position, review.refutation)},
                          {"better_line", turn_texts(position, review.better_line)}});
    }
    positions.push_back(entry);
  }
  return {{"positions", positions}, {"mistakes", mistakes}};
}

}  // namespace gipfel
