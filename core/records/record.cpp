#include "core/records/record.h"

#include <algorithm>

#include "base/text.h"
#include "core/records/boardspace.h"
#include "core/records/gf1.h"
#include "core/records/sgf.h"
#include "core/records/typed_record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

constexpr std::string_view kOnTime = " on time";
constexpr size_t kLineWidth = 100;

// Continues the loser's name.
std::string_view defeat_text(const AnyGame& game, Colour loser) {
  constexpr std::array kEndings{" has no piece to push", " has no GIPF piece",
                                " has lost too many pieces", " has no line to push"};
  const Ending how = ending(game.rules(), game.position(), loser);
  const int covered = how == Ending::kLastGipf ? game.position().covered_gipfs(loser) : 0;
  if (covered == 0) return kEndings[static_cast<size_t>(how)];
  return covered == 1 ? "'s last GIPF piece is covered" : "'s last GIPF pieces are covered";
}

}  // namespace

std::string Record::result_text() const {
  const auto won = winner();
  if (!won) return "unfinished";
  const auto wins = fmt::format("{} wins", colour_name(*won));
  if (!game.winner()) {
    if (note.ends_with(kOnTime)) return wins + std::string(kOnTime);
    return note.empty() ? wins : fmt::format("{}: {}", wins, note);
  }
  const Colour loser = opponent(*won);
  return fmt::format("{}: {}{}", wins, colour_name(loser), defeat_text(game, loser));
}

void Record::resign(Colour side) {
  awarded = opponent(side);
  note = fmt::format("{} resigned", colour_name(side));
}

void Record::lose_on_time(Colour side) {
  awarded = opponent(side);
  note = fmt::format("{} lost{}", colour_name(side), kOnTime);
}

RecordError::RecordError(size_t line, const AnyGame& so_far, const std::string& cause)
    : Error("line {}: turn {}, by {}: {}", line, so_far.length() + 1, colour_name(so_far.mover()),
            cause.starts_with("turn ") ? cause.substr(5) : cause),
      rules(so_far.rules()),
      position(so_far.position()),
      turns_played(so_far.length()) {}

std::string record_text(const Record& record) {
  const AnyGame& game = record.game;
  std::string text;
  const auto header = [&](std::string_view key, std::string value) {
    // A name from an old file need not be UTF-8, and keeps its bytes.
    std::ranges::replace_if(
        value, [](unsigned char byte) { return byte < 32 || byte == 127; }, '?');
    if (!value.empty()) text.append(key).append(": ").append(value).append("\n");
  };
  header(kRecordVersionKey,
         std::to_string(game.has_potentials() || game.rules().pie ? kRecordVersion : 1));
  header("rules", rules_text(game.rules()));
  if (game.position(0) != Potentials::start(game.rules())) {
    header("start", position_text(game.position(0)));
  }
  header("white", record.players[Colour::kWhite]);
  header("black", record.players[Colour::kBlack]);
  if (game.rules().pie) header("swapped", record.swapped ? "yes" : "no");
  const auto won = record.winner();
  header("result", won ? to_lower(colour_name(*won)) + " wins" : "unfinished");
  header("note", record.note);

  size_t line_start = text.size();
  for (size_t i = 0; i < game.length(); ++i) {
    const std::string word = turn_text(game.position(i), game.turn(i));
    const bool wraps = text.size() - line_start + word.size() >= kLineWidth;
    if (i > 0) text += wraps ? '\n' : ' ';
    if (wraps) line_start = text.size();
    text += word;
  }
  return text + "\n\n";
}

std::vector<RecordReading> read_each_record(std::string_view text,
                                            const std::optional<Rules>& rules) {
  if (text.size() > kMaxRecordBytes) throw Error("it is larger than {} bytes", kMaxRecordBytes);
  const std::string clean = normalise_text(text);
  if (is_binary(clean)) throw Error("it is not a text file");
  if (is_gf1(clean)) return {RecordReading::of([&] { return parse_gf1(clean); })};
  auto readings = is_sgf(clean) ? read_boardspace(clean) : read_typed_records(clean, rules);
  if (readings.size() > kMaxRecordGames) throw Error("it holds over {} games", kMaxRecordGames);
  return readings;
}

std::vector<Record> parse_records(std::string_view text, const std::optional<Rules>& rules) {
  std::vector<Record> records;
  for (RecordReading& reading : read_each_record(text, rules))
    records.push_back(std::move(reading.get()));
  return records;
}

}  // namespace gipfel
