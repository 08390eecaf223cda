#include "core/text/position_text.h"

#include <algorithm>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"

namespace gipfel {
namespace {

constexpr int kColumnCount = 7;
constexpr ByColour<char> kSingleLetters{{'w', 'b'}};
constexpr ByColour<char> kGipfLetters{{'W', 'B'}};

Bitboard column_spots(int column) { return kLines[column].spots; }

// Takes the digits off the front of `text`.
int read_quota(std::string_view& text, int if_absent) {
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  if (digits == 0) return if_absent;
  const int64_t quota = parse_integer(text.substr(0, digits));
  if (quota < 1 || quota > kMaxGipfs)
    throw Error("a number of GIPF entries must be 1 to {}", kMaxGipfs);
  text.remove_prefix(digits);
  return static_cast<int>(quota);
}

void read_entry(std::string_view field, Position& position) {
  if (field == "-") return;
  std::string_view rest = field;
  for (const Colour colour : kColours) {
    const bool must = rest.starts_with(kGipfLetters[colour]);
    if (!must && !rest.starts_with(kSingleLetters[colour])) continue;
    rest.remove_prefix(1);
    const int least = must ? read_quota(rest, 1) : 0;
    const bool has_most = rest.starts_with(':');
    if (has_most) rest.remove_prefix(1);
    const int most = has_most ? read_quota(rest, 0) : kMaxGipfs;
    if (most < std::max(least, 1))
      throw Error("the GIPF entry's most is missing, or below its least");
    position.set_entries(colour, least, most);
  }
  if (!rest.empty()) {
    throw Error("the GIPF entry is {}, not - or W/w followed by B/b", in_quotes(field));
  }
}

std::string entry_text(const Position& position) {
  std::string text;
  for (const Colour colour : kColours) {
    const int least = position.least_entries(colour);
    const int most = position.most_entries(colour);
    if (most == 0) continue;
    text += least > 0 ? kGipfLetters[colour] : kSingleLetters[colour];
    if (least > 1) text += fmt::to_string(least);
    if (most < kMaxGipfs) text += fmt::format(":{}", most);
  }
  return text.empty() ? "-" : text;
}

void check_consistent(const Position& position, const Rules& rules) {
  for (const Colour colour : kColours) {
    if (position.material(colour) > kMaxMaterial) {
      throw Error("{} has {} pieces; the most is {}", colour_name(colour),
                  position.material(colour), kMaxMaterial);
    }
    const int least = rules.gipf_entries[colour].least;
    const bool may_have_pieces = least > 1 || (least == 1 && rules.layout != Layout{});
    if (position.entry[colour] == GipfEntry::kMust && position.pieces[colour] != 0 &&
        !may_have_pieces) {
      throw Error("{} must still enter a first GIPF piece, but has pieces on the board",
                  colour_name(colour));
    }
  }
  if (rules.last_gipf_loses && position.has_lost_last_gipf(Colour::kWhite) &&
      position.has_lost_last_gipf(Colour::kBlack)) {
    throw Error("neither side has a GIPF piece");
  }
}

}  // namespace

std::string coordinates_text(Coordinates at) {
  return {static_cast<char>('e' + at.x), static_cast<char>('5' + at.y - std::max(0, at.x))};
}

std::vector<std::string> spot_names() {
  std::vector<std::string> names;
  for_each_spot(kAllSpots, [&](Spot at) { names.push_back(coordinates_text(coordinates_of(at))); });
  return names;
}

std::optional<Coordinates> parse_coordinates(std::string_view text) {
  if (text.size() != 2) return std::nullopt;
  const int x = text[0] - 'e';
  const Coordinates at{x, text[1] - '5' + std::max(0, x)};
  if (at.ring() > kDotRing) return std::nullopt;
  return at;
}

char piece_letter(const Position& position, Spot spot) {
  const auto& letters = (position.gipfs & bit(spot)) != 0 ? kGipfLetters : kSingleLetters;
  for (const Colour colour : kColours) {
    if ((position.pieces[colour] & bit(spot)) != 0) return letters[colour];
  }
  return '.';
}

Position parse_board(std::string_view field) {
  Position position;
  const auto columns = split(field, '/');
  if (columns.size() != kColumnCount) {
    throw Error("the board has {} columns, not {}", columns.size(), kColumnCount);
  }
  for (int column = 0; column < kColumnCount; ++column) {
    std::string_view letters = columns[column];
    if (letters.size() != static_cast<size_t>(count(column_spots(column)))) {
      throw Error("column {} has {} spots, not {}", static_cast<char>('b' + column), letters.size(),
                  count(column_spots(column)));
    }
    for_each_spot(column_spots(column), [&](Spot spot) {
      const char letter = letters.front();
      if (std::string_view("wbWB.").find(letter) == std::string_view::npos) {
        throw Error("{} holds {}, not one of w b W B .", coordinates_text(coordinates_of(spot)),
                    in_quotes(letters.substr(0, 1)));
      }
      for (const Colour colour : kColours) {
        if (letter == kGipfLetters[colour]) position.gipfs |= bit(spot);
        if (letter == kGipfLetters[colour] || letter == kSingleLetters[colour]) {
          position.pieces[colour] |= bit(spot);
        }
      }
      letters.remove_prefix(1);
    });
  }
  return position;
}

std::string board_text(const Position& position) {
  std::string board;
  for (int column = 0; column < kColumnCount; ++column) {
    if (column > 0) board += '/';
    for_each_spot(column_spots(column), [&](Spot spot) { board += piece_letter(position, spot); });
  }
  return board;
}

std::string position_text(const Position& position) {
  return fmt::format("{} {} {} {} {}", board_text(position), kSingleLetters[position.mover],
                     int{position.reserve[Colour::kWhite]}, int{position.reserve[Colour::kBlack]},
                     entry_text(position));
}

Position parse_position(std::string_view text, const Rules& rules) {
  return with_place("position " + in_quotes(trim(text)), [&] {
    const auto fields = split_words(text);
    if (fields.size() != 5) {
      throw Error("expected 5 fields (board, side to move, two reserves, GIPF entry), not {}",
                  fields.size());
    }
    Position position = parse_board(fields[0]);
    const std::string side = to_lower(fields[1]);
    if (side != "w" && side != "b") throw Error("the side to move must be w or b");
    position.mover = side == "w" ? Colour::kWhite : Colour::kBlack;
    for (const Colour colour : kColours) {
      const int64_t reserve = parse_integer(fields[2 + static_cast<size_t>(colour)]);
      if (reserve < 0 || reserve > kMaxMaterial)
        throw Error("a reserve must be 0 to {}", kMaxMaterial);
      position.reserve[colour] = static_cast<uint8_t>(reserve);
    }
    read_entry(fields[4], position);
    check_consistent(position, rules);
    return position;
  });
}

}  // namespace gipfel
