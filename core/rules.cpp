#include "core/rules.h"

#include "base/settings.h"
#include "base/text.h"

namespace gipfel {
namespace {

constexpr Bitboard corners(Coordinates first, Coordinates second, Coordinates third) {
  return bit(spot_at(first)) | bit(spot_at(second)) | bit(spot_at(third));
}
constexpr Bitboard kWhiteCorners = corners({-3, 0}, {0, -3}, {3, 3});  // b5, e2, h5
constexpr Bitboard kBlackCorners = corners({-3, -3}, {0, 3}, {3, 0});  // b2, e8, h2

struct ReserveFields {
  ByColour<uint8_t>& reserve;

  void declare(Schema& schema) {
    constexpr Range kRange{1, kMaxMaterial};
    schema.number("white", reserve[Colour::kWhite], kRange,
                  "White's reserve at the start; 18 under Tournament unless it is given.");
    schema.number("black", reserve[Colour::kBlack], kRange, "Black's reserve, likewise.");
  }
};

void check_playable(const Rules& rules) {
  const Position start = rules.start();
  for (const Colour colour : kColours) {
    if (start.material(colour) > kMaxMaterial) {
      throw Error("with the pieces on the board, a side would have ", start.material(colour),
                  " pieces; the most is ", kMaxMaterial);
    }
    if (start.entry[colour] == GipfEntry::kMust && start.reserve[colour] < 2) {
      throw Error("a Tournament reserve needs two pieces, to enter the first GIPF piece");
    }
  }
}

void append_differences(const Value& map, const Value& plain, const std::string& prefix,
                        std::string& text) {
  for (const Value& item : map.items) {
    const Value& usual = *plain.find(item.key);
    if (item.is_map()) append_differences(item, usual, prefix + item.key + ".", text);
    if (item.text != usual.text) text += concat(' ', prefix, item.key, '=', item.text);
  }
}

Value every_field(Rules rules) { return Schema(rules).write(); }

}  // namespace

Rules Rules::of(RuleSet base) {
  const uint8_t reserve = base == RuleSet::kTournament ? 18 : 12;
  return {.base = base, .reserve = {{reserve, reserve}}};
}

Position Rules::start() const {
  Position position;
  position.reserve = reserve;
  if (base == RuleSet::kTournament) {
    position.entry = {{GipfEntry::kMust, GipfEntry::kMust}};
  } else {
    position.pieces = {{kWhiteCorners, kBlackCorners}};
    if (base == RuleSet::kStandard) position.gipfs = position.occupied();
  }
  return position;
}

void Rules::declare(Schema& schema) {
  schema.choice("base", base, {"basic", "standard", "tournament"}, "The rule set to start from.");
  ReserveFields fields{reserve};
  schema.section("reserve", fields, "Each side's pieces off the board. A handicap adds 1 to 3.");
  schema.shorthand("base");
  schema.check([this] { check_playable(*this); });
}

Rules read_rules(const Value& value) {
  if (!value.is_map() && !value.is_scalar()) {
    throw PlacedError(value, "expected basic, standard, tournament or a map with a base");
  }
  Rules rules;
  // The base comes first, since it sets the defaults of the other keys.
  Value base = value;
  std::erase_if(base.items, [](const Value& item) { return item.key != "base"; });
  Schema(rules).read(base);
  rules = Rules::of(rules.base);
  Schema(rules).read(value);
  return rules;
}

Value write_rules(const Rules& rules) {
  const Value map = every_field(rules);
  return rules == Rules::of(rules.base) ? Value::scalar(map.find("base")->text) : map;
}

void declare_rules(Schema& schema, std::string_view key, Rules& rules, std::string_view help) {
  schema.custom(
      key, "rules", help, [&rules](const Value& value) { rules = read_rules(value); },
      [&rules] { return write_rules(rules); });
}

std::string rules_text(const Rules& rules) {
  const Value map = every_field(rules);
  std::string text = map.find("base")->text;
  append_differences(map, every_field(Rules::of(rules.base)), "", text);
  return text;
}

Rules parse_rules(std::string_view text) {
  const auto words = split_words(text);
  Rules rules = read_rules(Value::scalar(std::string(words.empty() ? "" : words[0])));
  const Schema schema(rules);
  for (size_t i = 1; i < words.size(); ++i) {
    const auto parts = split(words[i], '=');
    if (parts.size() != 2)
      throw Error("expected key=value in the rules, not ", in_quotes(words[i]));
    schema.at(to_lower(parts[0])).read(Value::scalar(std::string(parts[1])));
  }
  check_playable(rules);
  return rules;
}

}  // namespace gipfel
