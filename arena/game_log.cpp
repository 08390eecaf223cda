#include "arena/game_log.h"

#include "base/csv.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

std::string result_word(const PlayedGame& played) {
  if (played.fault) return "fault";
  const auto won = played.game.winner();
  return won ? to_lower(colour_name(*won)) : "unfinished";
}

}  // namespace

void GameLog::add(const PlayedPair& pair, const std::array<std::string, 2>& names) {
  std::string records;
  std::string rows;
  if (size_or_zero(run_.folder / "games.csv") == 0)
    rows = "game,pair,rules,white,black,result,turns,scored\n";
  for (size_t game = 0; game < 2; ++game) {
    const PlayedGame& played = pair.games[game];
    const ByColour<std::string> seated{{names[game], names[1 - game]}};
    Record record{played.game, {}, {}};
    for (const Colour seat : kColours) record.players[played.colour_of(seat)] = seated[seat];
    record.swapped = played.swapped;
    if (played.fault) {
      const std::string& culprit = seated[played.fault->side];
      record.note =
          fmt::format("fault of {}: {}", culprit, split(played.fault->message, '\n').front());
      faults_.push_back({played.index, culprit, played.fault->message});
      run_.say(fmt::format("Game {} is not scored. {}: {}", played.index, culprit,
                           played.fault->message));
    }
    records += record_text(record);
    rows += csv_row({std::to_string(played.index), std::to_string(pair.index),
                     csv_text(rules_text(played.game.rules())),
                     csv_text(record.players[Colour::kWhite]),
                     csv_text(record.players[Colour::kBlack]), result_word(played),
                     std::to_string(played.game.length()), pair.has_fault() ? "no" : "yes"});
  }
  append_to_file(run_.folder / "games.txt", records);
  append_to_file(run_.folder / "games.csv", rows);
}

void GameLog::fail_if_too_many_faults() const {
  if (!has_too_many_faults()) return;
  run_.save();
  throw Error("there were more than {} faults (max_faults). The last was of {}: {}", max_faults_,
              faults_.back().player, faults_.back().message);
}

void warn_of_repeats(RunContext& run, int64_t games, int64_t counted_games) {
  if (10 * counted_games < 9 * games)
    run.warn("many games repeat, and only the distinct ones count. Raise opening_turns");
}

}  // namespace gipfel
