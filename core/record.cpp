#include "core/record.h"

#include <algorithm>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "core/position_text.h"
#include "core/rules_text.h"
#include "core/turn_text.h"

namespace gipfel {
namespace {

constexpr std::string_view kVersionKey = "gipfel-record";
constexpr size_t kLineWidth = 100;

// Whether the key is a header's; `:` can also stand for `;` in a turn.
bool read_header(const std::string& key, std::string_view value, Record& record) {
  if ((key == "rules" || key == "start") && !record.game.turns().empty()) {
    throw Error(key, " must come before the turns");
  }
  if (key == "rules") {
    record.game = Game(parse_rules(value));
  } else if (key == "start") {
    record.game = Game(record.game.rules(), parse_position(value, record.game.rules()));
  } else if (key == "white" || key == "black") {
    record.players[key == "white" ? Colour::kWhite : Colour::kBlack] = value;
  } else if (key == "note") {
    record.note = value;
  } else {
    return key == "result";  // The turns show it.
  }
  return true;
}

void read_line(std::string_view line, const Rules& rules, std::vector<Record>& records) {
  if (line.empty() || line.starts_with('#')) return;
  const size_t colon = std::min(line.find(':'), line.size());
  const std::string key = to_lower(trim(line.substr(0, colon)));
  const std::string_view value = trim(line.substr(std::min(colon + 1, line.size())));
  if (key == kVersionKey || records.empty()) records.push_back({Game(rules), {}, {}});
  if (key == kVersionKey) {
    if (parse_integer(value) == kRecordVersion) return;
    throw Error("the record has version ", in_quotes(value), ", and this program reads ",
                kRecordVersion);
  }
  if (read_header(key, value, records.back())) return;

  Game& game = records.back().game;
  for (const std::string_view word : split_words(line.substr(0, line.find('#')))) {
    if (game.turns().size() == kMaxRecordTurns) {
      throw Error("the game is longer than ", kMaxRecordTurns, " turns");
    }
    game.play(parse_turn(game.rules(), game.position(), word, ForcedTakes::kMayBeLeftOut));
  }
}

}  // namespace

std::string record_text(const Record& record) {
  const Game& game = record.game;
  std::string text;
  const auto header = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) text.append(key).append(": ").append(printable(value)).append("\n");
  };
  header(kVersionKey, std::to_string(kRecordVersion));
  header("rules", rules_text(game.rules()));
  if (game.positions().front() != game.rules().start()) {
    header("start", position_text(game.positions().front()));
  }
  header("white", record.players[Colour::kWhite]);
  header("black", record.players[Colour::kBlack]);
  const auto won = game.winner();
  header("result", won ? to_lower(colour_name(*won)) + " wins" : "unfinished");
  header("note", record.note);

  size_t line_start = text.size();
  for (size_t i = 0; i < game.turns().size(); ++i) {
    const std::string word = turn_text(game.positions()[i], game.turns()[i]);
    const bool wraps = text.size() - line_start + word.size() >= kLineWidth;
    if (i > 0) text += wraps ? '\n' : ' ';
    if (wraps) line_start = text.size();
    text += word;
  }
  return text + "\n\n";
}

std::vector<Record> parse_records(std::string_view text, const Rules& rules) {
  std::vector<Record> records;
  const std::string clean = normalise_text(text);
  size_t number = 0;
  for (const std::string_view line : split(clean, '\n')) {
    with_place(concat("line ", ++number), [&] { read_line(trim(line), rules, records); });
  }
  return records;
}

}  // namespace gipfel
