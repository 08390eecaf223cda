#include "core/text/rules_text.h"

#include <algorithm>
#include <utility>

#include "base/settings.h"
#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/settings_line.h"
#include "core/text/written_turn.h"

namespace gipfel {
namespace {

constexpr std::array<std::string_view, 4> kBaseNames{"basic", "standard", "tournament", "ultimate"};

struct ReserveFields {
  ByColour<uint8_t>& reserve;

  void declare(Schema& schema) {
    constexpr Range kRange{1, kMaxMaterial};
    schema.number("white", reserve[Colour::kWhite], kRange,
                  "White's reserve at the start; 18 under Tournament and 21 under Ultimate, unless "
                  "it is given.");
    schema.number("black", reserve[Colour::kBlack], kRange, "Black's reserve, likewise.");
  }
};

struct EntryFields {
  GipfEntries& entries;

  void declare(Schema& schema) {
    schema.number("least", entries.least, {0, kMaxGipfs},
                  "How many must enter; 1 under Tournament.");
    schema.number("most", entries.most, {0, kMaxGipfs}, "How many may; no limit under Tournament.");
  }
};

struct BothSidesEntries {
  ByColour<GipfEntries>& entries;

  void declare(Schema& schema) {
    EntryFields white{entries[Colour::kWhite]};
    EntryFields black{entries[Colour::kBlack]};
    schema.section("white", white, "White's.");
    schema.section("black", black, "Black's.");
  }
};

struct HandFields {
  Hand& hand;

  void declare(Schema& schema) {
    for (const Potential kind : kPotentials) {
      schema.number(kPotentialKeys[kind], hand[kind], {0, kMaxPotentials},
                    fmt::format("{} potentials; 3 under Ultimate.", kPotentialNames[kind]));
    }
  }
};

Layout read_layout(const Value& value) {
  Position board;
  if (!value.is_map() || !value.text.empty()) {
    const std::string& text = value.is_map() ? value.text : scalar_text(value);
    const StackPosition given = to_lower(text) == "empty" ? StackPosition() : parse_board(text);
    if (!given.is_plain()) throw Error("a layout has only singles and GIPF pieces");
    board = given.tops();
  }
  // A side that is named replaces that side of the board.
  Value sides = Value::map();
  sides.items = value.items;
  for (const Colour side : kColours) {
    if (sides.find(to_lower(colour_name(side))) != nullptr)
      board.gipfs &= ~std::exchange(board.pieces[side], 0);
  }
  ByColour<std::vector<std::string>> lists;
  Schema schema;
  schema.texts("white", lists[Colour::kWhite], "");
  schema.texts("black", lists[Colour::kBlack], "");
  schema.read(sides);
  for (const Colour side : kColours) {
    for (const std::string& text : lists[side]) {
      const WrittenPush piece = read_written_piece(text);
      if ((board.occupied() & bit(piece.spot)) != 0)
        throw Error("{} is used twice", in_quotes(text));
      board.pieces[side] |= bit(piece.spot);
      if (piece.type == PieceType::kGipf) board.gipfs |= bit(piece.spot);
    }
  }
  return {board.pieces, board.gipfs};
}

Value write_layout(const Layout& layout) {
  Position board;
  board.pieces = layout.pieces;
  board.gipfs = layout.gipfs;
  return Value::scalar(board_text(board));
}

// A value that names neither side holds for both. An override comes after what it changes, so the
// later of two values wins.
void spell_out_sides(Value& item) {
  const bool is_reserve = item.key == "reserve" && !item.text.empty();
  if (!is_reserve && !(item.key == "gipf_entries" && item.is_map())) return;
  Value sides = item;
  sides.shape = Value::Shape::kMap;
  if (is_reserve) sides.text.clear();
  sides.items.clear();
  const auto add_for_both = [&](Value value) {
    for (const char* side : {"white", "black"}) {
      value.key = side;
      value.place = item.place;
      sides.items.push_back(value);
    }
  };
  if (is_reserve) add_for_both(Value::scalar(item.text));
  for (const Value& part : item.items) {
    if (part.key == "least" || part.key == "most") {
      Value entries = Value::map();
      entries.items = {part};
      add_for_both(entries);
    } else {
      sides.items.push_back(part);
    }
  }
  item = sides;
}

// Reads either spelling as a map, whose text is the base if that comes first.
Value map_of_line(std::string_view line) {
  if (trim(line).starts_with('{')) return parse_flow_map(line);
  const auto words = split_words(line);
  if (words.empty()) throw Error("the rules are missing");
  Value map = Value::map();
  map.text = words.front();
  for (size_t i = 1; i < words.size(); ++i) {
    if (map.items.emplace_back(parse_assignment(words[i])).key == "base")
      throw Error("expected key=value after the base, not {}", in_quotes(words[i]));
  }
  return map;
}

void set_places(Value& value, const std::string& place) {
  value.place = place;
  for (Value& item : value.items) set_places(item, place);
}

// Turns a line of rules into keys. Overrides can lay keys on such a line, so those come last.
Value as_map(const Value& rules) {
  if (rules.is_map() && rules.text.empty()) return rules;
  try {
    Value map = map_of_line(rules.text);
    map.key = rules.key;
    set_places(map, rules.place);
    map.items.insert(map.items.end(), rules.items.begin(), rules.items.end());
    return map;
  } catch (const Error& error) {
    throw PlacedError(rules, error.what());
  }
}

Value every_field(Rules rules) {
  Schema schema;
  declare_rules_keys(schema, rules);
  return schema.write();
}

Value differences(Value map, const Value& plain) {
  for (Value& item : map.items) {
    if (item.is_map()) item = differences(item, *plain.find(item.key));
  }
  std::erase_if(map.items, [&](const Value& item) {
    return item.is_map() ? item.items.empty()
                         : item.key != "base" && item.text == plain.find(item.key)->text;
  });
  return map;
}

void append_assignments(const Value& map, const std::string& prefix, std::string& text) {
  for (const Value& item : map.items) {
    if (item.is_map()) append_assignments(item, prefix + item.key + ".", text);
    if (item.is_scalar() && item.key != "base")
      text += fmt::format(" {}{}={}", prefix, item.key, item.text);
  }
}

}  // namespace

void declare_rules_keys(Schema& schema, Rules& rules) {
  schema.choice("base", rules.base, {kBaseNames.begin(), kBaseNames.end()},
                "The rule set to start from. It sets the other keys' defaults.");
  ReserveFields reserve{rules.reserve};
  schema.section(
      "reserve", reserve,
      "Each side's pieces off the board, or one number for both. A handicap adds 1 to 3.");
  schema.custom(
      "layout", "a board",
      "The pieces at the start: the first field of a position's text, `empty`, or spots as in "
      "`{white: [Ge2, e3], black: [Ge8, e7]}`.",
      [&rules](const Value& value) { rules.layout = read_layout(value); },
      [&rules] { return write_layout(rules.layout); });
  schema.choice("first", rules.first, {"white", "black"}, "Who starts.");
  BothSidesEntries entries{rules.gipf_entries};
  schema.section("gipf_entries", entries,
                 "The GIPF pieces that each side brings in before its first single. `least` and "
                 "`most` on their own hold for both.");
  schema.flag("pie", rules.pie,
              "The [pie rule](rules.md#the-pie-rule): after the first turn, the other player may "
              "swap sides.");
  HandFields hand{rules.potentials};
  schema.section("potentials", hand,
                 "The [potentials](potentials.md) in each side's hand. With any, the keys below "
                 "must stay as they are.");
  schema.flag("last_gipf_loses", rules.last_gipf_loses,
              "Whether a side loses with its last GIPF piece. If not, it may also take that one.");
  schema.flag("must_take_gipfs", rules.must_take_gipfs,
              "Whether GIPF pieces go with their row, as singles do. A taker who needs a GIPF "
              "piece to stay in the game still leaves one.");
  schema.flag("takes_extensions", rules.takes_extensions,
              "Whether a row runs on through the opponent's pieces. If not, nothing is captured.");
  schema.number("row_length", rules.row_length, {3, 5}, "The pieces that make a row.");
  schema.number("captures_to_win", rules.captures_to_win, {0, kMaxMaterial},
                "Above 0, capturing this many wins at once. A GIPF piece counts as two.");
  schema.shorthand("base");
  schema.check([&rules] { rules.check(); });
}

Rules read_rules(const Value& value) {
  if (!value.is_map() && !value.is_scalar()) {
    throw PlacedError(value, "expected basic, standard, tournament, ultimate or a map with a base");
  }
  // The base comes first, since it sets the defaults of the other keys.
  Rules rules;
  Schema schema;
  declare_rules_keys(schema, rules);
  Value given = as_map(value);
  Value base = given;
  std::erase_if(base.items, [](const Value& item) { return item.key != "base"; });
  schema.read(base);
  rules = Rules::of(rules.base);
  std::ranges::for_each(given.items, spell_out_sides);
  schema.read(given);
  return rules;
}

Value write_rules(const Rules& rules) {
  const Rules plain = Rules::of(rules.base);
  if (rules == plain)
    return Value::scalar(std::string(kBaseNames[static_cast<size_t>(rules.base)]));
  return differences(every_field(rules), every_field(plain));
}

void declare_rules(Schema& schema, std::string_view key, Rules& rules, std::string_view help) {
  schema.custom(
      key, "rules", help, [&rules](const Value& value) { rules = read_rules(value); },
      [&rules] { return write_rules(rules); });
}

std::string rules_text(const Rules& rules) {
  std::string text(kBaseNames[static_cast<size_t>(rules.base)]);
  append_assignments(write_rules(rules), "", text);
  return text;
}

Rules parse_rules(std::string_view text) {
  if (const auto* const base = std::ranges::find(kBaseNames, text); base != kBaseNames.end())
    return Rules::of(static_cast<RuleSet>(base - kBaseNames.begin()));
  return read_rules(Value::scalar(std::string(text)));
}

}  // namespace gipfel
