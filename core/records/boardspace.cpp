#include "core/records/boardspace.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

struct Property {
  std::string name;
  std::string value;
  size_t line = 0;
};

// The main line takes the first branch each time, so it ends at the first closing bracket.
std::vector<Property> main_line(std::string_view text) {
  std::vector<Property> properties;
  std::string name;
  bool follows_value = false;
  size_t line = 1;
  for (size_t i = 0; i < text.size() && text[i] != ')'; ++i) {
    line += text[i] == '\n' ? 1 : 0;
    if (std::isalnum(static_cast<unsigned char>(text[i])) != 0) {
      if (std::exchange(follows_value, false)) name.clear();
      if (name.size() < 16) name += text[i];
    }
    if (text[i] != '[') continue;
    Property& property = properties.emplace_back(Property{to_lower(name), "", line});
    for (++i; i < text.size() && text[i] != ']'; ++i) {
      if (text[i] == '\\' && i + 1 < text.size()) ++i;
      line += text[i] == '\n' ? 1 : 0;
      property.value += text[i];
    }
    if (i == text.size()) throw Error("line {}: the file is cut off inside a [ ]", property.line);
    follows_value = true;
  }
  return properties;
}

Rules rules_named(std::string_view setup) {
  const auto words = split_words(setup);
  const std::string name = words.empty() ? "" : to_lower(words[0]);
  if (name == "gipf") return Rules::of(RuleSet::kBasic);
  if (name == "gipf-standard") return Rules::of(RuleSet::kStandard);
  if (name == "gipf-tournament") return Rules::of(RuleSet::kTournament);
  throw Error("the game is {}, not gipf, gipf-standard or gipf-tournament", in_quotes(name));
}

// Makes whole turns of the clicks.
class Replay {
 public:
  explicit Replay(Game& game) : game_(game) { start_turn(); }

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
      slide(place(0), place(2));
    } else if (command == "pickb") {
      take_back_push();
    } else if (command == "remove") {
      remove(place(0));
    } else if (command == "preserve") {
      kept_ ^= gipf_at(place(0));
    } else if (command == "standard") {
      enters_gipf_ = !enters_gipf_;
    } else if (command == "done") {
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

  // The mover's row on one line, if there is one.
  Bitboard row_on(const Line& line) const {
    Position alone = now_;
    for (Bitboard& pieces : alone.pieces.items) pieces &= line.spots;
    return spots_in_rows(game_.rules(), alone, now_.mover);
  }

  // Unless they are clicked, the mover's GIPF pieces stay, and so do any where two rows cross.
  void keep_as_usual() {
    Bitboard seen = 0;
    kept_ = now_.own();
    for (const Line& line : kLines) {
      kept_ |= seen & row_on(line);
      seen |= row_on(line);
    }
    kept_ &= now_.gipfs;
  }

  void start_turn() {
    now_ = game_.position();
    taken_ = {};
    push_.reset();
    dot_.reset();
    enters_gipf_ = can_enter(now_, true);
    keep_as_usual();
  }

  void play(Turn turn) {
    if (game_.turns().size() == kMaxRecordTurns)
      throw Error("the game is longer than {} turns", kMaxRecordTurns);
    game_.play(parse_turn(game_.rules(), game_.position(), turn_text(game_.position(), turn)));
    start_turn();
  }

  void remove_spots(Bitboard spots) {
    taken_[push_ ? 1 : 0] |= spots & ~kept_;
    take(now_, spots & ~kept_);
    if (!push_ && game_.rules().is_beaten(now_, opponent(now_.mover)))
      play(Turn::without_push(taken_[0]));
  }

  // A click on a GIPF piece marks it to go; one elsewhere on a row's line takes that row.
  void remove(Coordinates at) {
    if (gipf_at(at) != 0) {
      kept_ &= ~gipf_at(at);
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
      slide(*dot_, at);
    }
  }

  void slide(Coordinates dot, Coordinates spot) {
    take_back_push();
    remove_spots(rows());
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

  Game& game_;
  Position now_;
  Position before_push_;
  std::array<Bitboard, 2> taken_{};  // before the push, and after
  Bitboard kept_ = 0;
  std::optional<Coordinates> dot_;
  std::optional<Push> push_;
  bool enters_gipf_ = false;
};

}  // namespace

bool is_sgf(std::string_view text) {
  text = trim(text);
  return text.starts_with('(') && trim(text.substr(1)).starts_with(';');
}

Record parse_boardspace(std::string_view text) {
  const auto properties = main_line(text);
  const auto setup = std::ranges::find(properties, "su", &Property::name);
  if (setup == properties.end())
    throw Error("this SGF has no SU[gipf…], so it is no Boardspace game of GIPF");
  Record record{Game(with_place(fmt::format("line {}", setup->line),
                                [&] { return rules_named(setup->value); })),
                {},
                {}};
  Replay replay(record.game);
  const auto at_line = [&](size_t line, const auto& work) {
    try {
      if (!record.game.winner()) work();
    } catch (const Error& error) {
      throw RecordError(line, record.game, error.what());
    }
  };
  for (const Property& property : properties) {
    auto words = split_words(property.value);
    if (words.empty() || (property.name != "p0" && property.name != "p1")) continue;
    const Colour side = property.name == "p0" ? Colour::kWhite : Colour::kBlack;
    if (words.size() > 1 && std::isdigit(static_cast<unsigned char>(words[0][0])) != 0)
      words.erase(words.begin());
    const std::string command = to_lower(words[0]);
    if (const auto quoted = split(property.value, '"'); command == "id" && quoted.size() > 1)
      record.players[side] = quoted[1];
    if (command == "resign")
      record.note = record.note.empty() ? fmt::format("{} resigned", colour_name(side)) : "";
    at_line(property.line, [&] { replay.click(command, std::span(words).subspan(1)); });
  }
  at_line(properties.back().line, [&] { replay.finish_turn(); });
  return record;
}

}  // namespace gipfel
