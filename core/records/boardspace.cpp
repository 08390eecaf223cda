#include "core/records/boardspace.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text.h"
#include "core/records/boardspace_setup.h"
#include "core/records/sgf.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

// Builds whole turns from a record's clicks.
class BoardspaceReplay {
 public:
  explicit BoardspaceReplay(AnyGame& game) : game_(game) { start_turn(); }

  void click(const std::string& command, std::span<const std::string_view> words) {
    const auto place = [&](size_t first) {
      const auto at =
          words.size() < first + 2
              ? std::nullopt
              : parse_coordinates(to_lower(fmt::format("{}{}", words[first], words[first + 1])));
      if (!at) throw Error("{} names no place on the board", command);
      return *at;
    };
    if (command == "dropb") {
      drop(place(0));
    } else if (command == "slide" || command == "slidefrom") {
      slide(place(0), place(2), command == "slide");
    } else if (command == "pickb") {
      take_back_push();
    } else if (command == "remove") {
      remove(place(0));
    } else if (command == "preserve") {
      kept_ ^= gipf_at(place(0));
      has_chosen_ = true;
    } else if (command == "standard") {
      enters_gipf_ = !enters_gipf_;
    } else if (command == "done") {
      if (!push_ && would_take_to_win()) remove_spots(rows());
      finish_turn();
    } else if (command == "edit") {
      throw Error("the board was edited by hand");
    }
  }

  // A record can end before its last `Done`.
  void finish_turn() {
    if (!push_) return;
    const Push push = *push_;
    remove_spots(rows());
    play(Turn(taken_[0], push, enters_gipf_, taken_[1]));
  }

 private:
  Bitboard rows() const { return spots_in_rows(game_.rules(), now_, now_.mover); }
  Bitboard gipf_at(Coordinates at) const {
    return at.ring() < kDotRing ? now_.gipfs & bit(spot_at(at)) : 0;
  }

  bool would_take_to_win() const {
    Position after = now_;
    take(after, rows() & ~kept_);
    return (rows() & ~now_.gipfs) != 0 && game_.rules().is_beaten(after, opponent(now_.mover));
  }

  // Returns the mover's row on one line, if there is one.
  Bitboard row_on(const Line& line) const {
    Position alone = now_;
    for (Bitboard& pieces : alone.pieces.items) pieces &= line.spots;
    return spots_in_rows(game_.rules(), alone, now_.mover);
  }

  // Unless they are clicked, the mover's GIPF pieces stay, and so do any GIPF pieces where two rows
  // cross.
  void keep_as_usual() {
    Bitboard seen = 0;
    kept_ = now_.own();
    for (const Line& line : kLines) {
      kept_ |= seen & row_on(line);
      seen |= row_on(line);
    }
    kept_ &= now_.gipfs;
    has_chosen_ = false;
  }

  void start_turn() {
    now_ = game_.position().tops();
    taken_ = {};
    push_.reset();
    dot_.reset();
    enters_gipf_ = can_enter(now_, true);
    keep_as_usual();
  }

  void play(Turn turn) {
    if (game_.length() == kMaxRecordTurns)
      throw Error("the game is longer than {} turns", kMaxRecordTurns);
    game_.play(
        parse_turn(game_.rules(), game_.position(), turn_text(game_.position().tops(), turn)));
    start_turn();
  }

  void remove_spots(Bitboard spots) {
    taken_[push_ ? 1 : 0] |= spots & ~kept_;
    take(now_, spots & ~kept_);
    if (!push_ && game_.rules().is_beaten(now_, opponent(now_.mover)))
      play(Turn::without_push(taken_[0]));
  }

  // A click on a GIPF piece marks it to be taken. A click elsewhere on a row's line takes that row.
  void remove(Coordinates at) {
    if (gipf_at(at) != 0) {
      kept_ &= ~gipf_at(at);
      has_chosen_ = true;
      return;
    }
    const auto take_first = [&](const auto& is_meant) {
      for (int push = 0; push < kPushCount; ++push) {
        const Bitboard row = row_on(line_of(static_cast<Push>(push)));
        if (row == 0 || !is_meant(static_cast<Push>(push), row)) continue;
        remove_spots(row);
        if (!push_) keep_as_usual();
        return true;
      }
      return false;
    };
    const Bitboard spot = at.ring() < kDotRing ? bit(spot_at(at)) : 0;
    if (take_first([&](Push, Bitboard row) { return (row & spot) != 0; })) return;
    take_first([&](Push push, Bitboard) {
      return dot_of(push) == at || (line_of(push).spots & spot) != 0;
    });
  }

  void drop(Coordinates at) {
    if (at.ring() == kDotRing) {
      dot_ = at;
    } else if (dot_) {
      slide(*dot_, at, false);
    }
  }

  void slide(Coordinates dot, Coordinates spot, bool is_robots) {
    take_back_push();
    // A robot takes from a standing row of GIPF pieces only what it has marked.
    if (!is_robots || has_chosen_ || (rows() & ~now_.gipfs) != 0) remove_spots(rows());
    if (game_.winner()) return;
    int number = 0;
    const auto fits = [&](Push push) {
      return dot_of(push) == dot && spot.ring() < kDotRing &&
             (line_of(push).spots & bit(spot_at(spot))) != 0;
    };
    while (number < kPushCount && !fits(static_cast<Push>(number))) ++number;
    if (number == kPushCount)
      throw Error("no line runs from {} to {}", coordinates_text(dot), coordinates_text(spot));
    const auto push = static_cast<Push>(number);
    if (!is_open(push, now_.occupied())) throw Error("a full line cannot be pushed");
    if (!can_enter(now_, enters_gipf_)) throw Error("no such piece can enter");
    before_push_ = now_;
    dot_ = dot;
    push_ = push;
    push_piece(now_, push, enters_gipf_);
    keep_as_usual();
  }

  void take_back_push() {
    if (!std::exchange(push_, std::nullopt)) return;
    now_ = before_push_;
    taken_[1] = 0;
    kept_ = now_.gipfs;
  }

  AnyGame& game_;
  Position now_;
  Position before_push_;
  std::array<Bitboard, 2> taken_{};  // the takes before and after the push
  Bitboard kept_ = 0;
  bool has_chosen_ = false;
  std::optional<Coordinates> dot_;
  std::optional<Push> push_;
  bool enters_gipf_ = false;
};

struct Click {
  Colour side;
  std::string command;
  std::vector<std::string_view> words;  // the words after the command
  const SgfProperty* property;
};

std::vector<Click> clicks_of(const std::vector<SgfProperty>& properties, Colour first_player) {
  std::vector<Click> clicks;
  for (const SgfProperty& property : properties) {
    const auto words = split_words(property.value);
    if (words.empty() || (property.name != "p0" && property.name != "p1")) continue;
    const bool is_numbered =
        words.size() > 1 && std::isdigit(static_cast<unsigned char>(words[0][0])) != 0;
    const auto command = words.begin() + (is_numbered ? 1 : 0);
    clicks.push_back({property.name == "p0" ? first_player : opponent(first_player),
                      to_lower(*command),
                      {command + 1, words.end()},
                      &property});
  }
  return clicks;
}

Record record_at_start(const BoardspaceSetup& setup, const std::vector<Click>& clicks) {
  Position start = setup.start;
  const auto first = std::ranges::find(clicks, "start", &Click::command);
  if (first != clicks.end() && !first->words.empty() && to_lower(first->words[0]) == "p1")
    start.mover = opponent(setup.first_player);
  Record record{Game(setup.rules, start), {}, {}};
  for (const Click& click : clicks) {
    if (const auto quoted = split(click.property->value, '"');
        click.command == "id" && quoted.size() > 1)
      record.players[click.side] = quoted[1];
  }
  return record;
}

void play_clicks(const std::vector<Click>& clicks, Record& record) {
  BoardspaceReplay replay(record.game);
  ByColour<bool> is_resigning;  // A resignation counts once Done confirms it.
  size_t line = 0;
  try {
    for (const auto& [side, command, words, property] : clicks) {
      if (record.winner()) return;
      line = property->line;
      if (command == "winontime") {
        record.lose_on_time(opponent(side));
      } else if (command == "resign") {
        is_resigning[side] = !is_resigning[side];
      } else if (command == "done" && is_resigning[side]) {
        record.resign(side);
      } else {
        if (command == "dropb" || command.starts_with("slide")) is_resigning = {};
        replay.click(command, words);
      }
    }
    if (!record.winner()) replay.finish_turn();
  } catch (const Error& error) {
    throw RecordError(line, record.game, error.what());
  }
}

// The result's text is in the player's language, so only a player's name in it is of use.
std::optional<Colour> named_winner(std::string_view result, const Record& record) {
  const auto words = split_words(result);
  const bool names_white = std::ranges::count(words, record.players[Colour::kWhite]) > 0;
  const bool names_black = std::ranges::count(words, record.players[Colour::kBlack]) > 0;
  if (names_white == names_black) return std::nullopt;
  return names_white ? Colour::kWhite : Colour::kBlack;
}

Record parse_game(const std::vector<SgfProperty>& properties) {
  const BoardspaceSetup setup = read_boardspace_setup(properties);
  const auto clicks = clicks_of(properties, setup.first_player);
  Record record = record_at_start(setup, clicks);
  play_clicks(clicks, record);
  const auto result = std::ranges::find(properties, "re", &SgfProperty::name);
  if (!record.winner() && result != properties.end())
    record.awarded = named_winner(result->value, record);
  return record;
}

}  // namespace

std::vector<RecordReading> read_boardspace(std::string_view text) {
  std::vector<RecordReading> readings;
  for (SgfReader reader(text); readings.size() <= kMaxRecordGames && reader.find_next_game();)
    readings.push_back(RecordReading::of([&] { return parse_game(reader.main_line()); }));
  return readings;
}

}  // namespace gipfel
