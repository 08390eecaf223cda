#include "core/text/position_text.h"

#include <algorithm>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"

namespace gipfel {
namespace {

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

Hand read_hand(std::string_view text) {
  Hand hand;
  if (text == "-") return hand;
  const std::string lower = to_lower(text);
  size_t at = 0;
  do {
    const auto kind = at + 1 < lower.size() ? potential_lettered(lower[at]) : std::nullopt;
    const int number = kind ? lower[at + 1] - '0' : 0;
    if (!kind || number < 1 || number > kMaxPotentials || hand[*kind] > 0) {
      throw Error("the hand {} is not - or such as t3y1: each of t z d y p once, with 1 to {}",
                  in_quotes(text), kMaxPotentials);
    }
    hand[*kind] = static_cast<uint8_t>(number);
  } while ((at += 2) < lower.size());
  return hand;
}

void check_potentials(const StackPosition& position, const Rules& rules) {
  rules.check_allows_potentials();
  // A cover from the reserve has spent a PÜNCT potential, which is gone.
  size_t covers = std::ranges::count_if(position.covered(), [](const CoveredPiece& each) {
    return each.piece.type == PieceType::kGipf;
  });
  if (covers > 0 && !position.has_gipf_rules())
    throw Error("neither side has an uncovered GIPF piece");
  for (const Colour colour : kColours) {
    const Hand all = position.potentials(colour);
    for (const Potential kind : kPotentials) {
      if (all[kind] > kMaxPotentials) {
        throw Error("{} has {} {} potentials; the most is {}", colour_name(colour), all[kind],
                    kPotentialNames[kind], kMaxPotentials);
      }
    }
    covers += all[Potential::kDvonn] + all[Potential::kPunct];
  }
  if (covers > kMaxCovered)
    throw Error("with the covered GIPF pieces, there are over {} DVONN and PÜNCT potentials",
                kMaxCovered);
}

void check_consistent(const StackPosition& position, const Rules& rules) {
  if (!position.is_plain()) check_potentials(position, rules);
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

std::string hand_text(const Hand& hand) {
  std::string text;
  for (const Potential kind : kPotentials) {
    if (hand[kind] > 0) text += fmt::format("{}{}", kPotentialKeys[kind].front(), hand[kind]);
  }
  return text.empty() ? "-" : text;
}

std::string position_text(const StackPosition& position) {
  std::string text =
      fmt::format("{} {} {} {} {}", board_text(position), kSingleLetters[position.mover],
                  int{position.reserve[Colour::kWhite]}, int{position.reserve[Colour::kBlack]},
                  entry_text(position));
  if (position.hands == ByColour<Hand>{}) return text;
  return fmt::format("{} {}/{}", text, hand_text(position.hands[Colour::kWhite]),
                     hand_text(position.hands[Colour::kBlack]));
}

StackPosition parse_stack_position(std::string_view text, const Rules& rules) {
  return with_place("position " + in_quotes(trim(text)), [&] {
    const auto fields = split_words(text);
    const auto hands = split(fields.size() == 6 ? fields[5] : "-/-", '/');
    if (fields.size() < 5 || fields.size() > 6 || hands.size() != 2) {
      throw Error(
          "expected 5 fields (board, side to move, two reserves, GIPF entry) and any hands, as in "
          "t3/-, not {}",
          fields.size());
    }
    StackPosition position = parse_board(fields[0]);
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
    position.hands = {{read_hand(hands[0]), read_hand(hands[1])}};
    check_consistent(position, rules);
    return position;
  });
}

Position parse_position(std::string_view text, const Rules& rules) {
  const StackPosition position = parse_stack_position(text, rules);
  if (!position.is_plain())
    throw Error("position {}: it has potentials, which this cannot take", in_quotes(trim(text)));
  return position.tops();
}

std::string_view find_position_text(std::string_view line) {
  constexpr std::string_view kAround = " \t\"'`:,";
  constexpr auto kNone = std::string_view::npos;
  line = line.substr(0, line.find('#'));
  line = line.substr(0, line.find_last_not_of(kAround) + 1);
  const size_t start = line.find_first_not_of(kAround);
  for (size_t at = start; at != kNone;) {
    const std::string_view word = line.substr(at, line.find_first_of(kAround, at) - at);
    if (word.starts_with("//")) break;
    const size_t digit = word.find_first_of("0123456789");
    // A slip in a board is worth an error, unless it comes after other words and could be a path.
    if (std::ranges::count(word, '/') >= 4 && digit == kNone &&
        (at == start || word.find_first_not_of("/.()wbtzdypWBTZDYP") == kNone))
      return line.substr(at);
    if (word.find_first_of("{([%") != kNone || (digit != kNone && digit > 0)) break;
    at = line.find_first_not_of(kAround, at + word.size());
  }
  return {};
}

}  // namespace gipfel
