#include "core/records/gf1.h"

#include <algorithm>
#include <boost/property_tree/detail/rapidxml.hpp>
#include <functional>
#include <memory>

#include "base/numbers.h"
#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

namespace xml = boost::property_tree::detail::rapidxml;
using Element = xml::xml_node<>;

constexpr std::string_view kOldFormat = "# saved game for gf1";

std::string name_of(const Element& element) {
  return to_lower({element.name(), element.name_size()});
}
std::string_view text_of(const Element& element) {
  return trim({element.value(), element.value_size()});
}

std::string attribute(const Element& element, const char* name) {
  const auto* const found = element.first_attribute(name, 0, false);
  if (found == nullptr) throw Error("<{}> lacks {}", printable(name_of(element)), name);
  return std::string(trim({found->value(), found->value_size()}));
}

const Element& child(const Element& parent, std::string_view name) {
  const Element* const found = parent.first_node(name.data(), name.size(), false);
  if (found == nullptr) throw Error("<{}> lacks <{}>", name_of(parent), name);
  return *found;
}

std::vector<const Element*> children(const Element& parent) {
  std::vector<const Element*> all;
  for (const Element* each = parent.first_node(); each != nullptr; each = each->next_sibling()) {
    if (each->type() == xml::node_element) all.push_back(each);
  }
  return all;
}

Coordinates place_named(std::string_view text) {
  const auto at = parse_coordinates(to_lower(text));
  if (!at) throw Error("{} is no place on the board", in_quotes(text));
  return *at;
}

Colour owner_named(std::string_view text, std::string_view white, std::string_view black) {
  if (to_lower(text) == white) return Colour::kWhite;
  if (to_lower(text) == black) return Colour::kBlack;
  throw Error("{} is not {} or {}", in_quotes(text), white, black);
}
Colour piece_owner(std::string_view letter) { return owner_named(letter, "o", "x"); }

// GF1 marks on its board a choice of takes that is still to be made.
bool is_choice_open(const Element& board) {
  return std::ranges::any_of(children(board), [](const Element* each) {
    return name_of(*each) == "gipfextra" || name_of(*each).starts_with("rowextra");
  });
}

// For a game that began from an edited board, only the last board can be recovered.
Game game_at(const Element& board) {
  if (is_choice_open(board))
    throw Error("it has no known start, and was saved in the middle of a choice");
  Position position;
  for (const Element* piece : children(board)) {
    if (name_of(*piece) != "position") continue;
    const Coordinates at = place_named(text_of(*piece));
    if (at.ring() == kDotRing || (position.occupied() & bit(spot_at(at))) != 0)
      throw Error("a piece cannot stand on {}", coordinates_text(at));
    position.pieces[owner_named(attribute(*piece, "color"), "white", "black")] |= bit(spot_at(at));
    if (to_lower(attribute(*piece, "type")) == "gipf") position.gipfs |= bit(spot_at(at));
  }
  position.mover = owner_named(text_of(child(board, "nextplayer")), "white", "black");
  RuleSet base = position.gipfs != 0 ? RuleSet::kStandard : RuleSet::kBasic;
  for (const Colour side : kColours) {
    const std::string name = to_lower(colour_name(side));
    const int64_t reserve = parse_integer(text_of(child(board, name + "pieces")));
    if (reserve < 0 || reserve > kMaxMaterial) throw Error("a reserve cannot be {}", reserve);
    position.reserve[side] = static_cast<uint8_t>(reserve);
    if (to_lower(text_of(child(board, name + "type"))) != "g") continue;
    position.set_entries(side, (position.pieces[side] & position.gipfs) == 0 ? 1 : 0, kMaxGipfs);
    base = RuleSet::kTournament;
  }
  const Rules rules = Rules::of(base);
  return {rules, parse_position(position_text(position), rules)};  // Parsing checks the position.
}

// Writes each run of one player's entries in the official notation, and plays it.
class Gf1Replay {
 public:
  explicit Gf1Replay(Record& record) : record_(record) { start_turn(); }

  void add(const Element& entry) {
    const std::string name = name_of(entry);
    // GF1 goes on taking the waiting rows after a side's last GIPF piece has gone.
    if (record_.awarded || (has_won_ && name != "removegipf")) return;
    const std::string letter = attribute(entry, name == "move" ? "piece" : "owner");
    if (piece_owner(letter) != mover()) {
      if (has_won_) return;
      if (push_.empty()) throw Error("the entry is the other side's");
      finish_turn();
      if (record_.game.winner()) return;
    }
    if (name == "move") {
      add_push(entry, letter != to_lower(letter));
    } else if (name == "removerow") {
      for (const Element* single : children(entry)) add_take(text_of(*single));
    } else if (name == "removegipf") {
      add_gipf_take(text_of(entry));
    } else {
      throw Error("{} is not move, removerow or removegipf", in_quotes(name));
    }
  }

  // The log may end with takes that open a turn, or before a choice of takes is made.
  void finish(bool may_end_early) {
    if (record_.awarded || (push_.empty() && !has_won_)) return;
    try {
      finish_turn();
    } catch (const Error&) {
      if (!may_end_early) throw;
    }
  }

 private:
  Colour mover() const { return record_.game.mover(); }

  void start_turn() {
    const Position position = record_.game.position().tops();
    for (const Colour side : kColours) gipfs_[side] = count(position.pieces[side] & position.gipfs);
    takes_ = {};
    push_.clear();
    has_won_ = record_.game.winner().has_value();
  }

  void add_push(const Element& move, bool is_gipf) {
    if (!push_.empty()) throw Error("it pushes twice");
    push_ = fmt::format("{}{}-{}", is_gipf ? "G" : "",
                        coordinates_text(place_named(attribute(move, "start"))),
                        coordinates_text(place_named(attribute(move, "end"))));
    gipfs_[mover()] += is_gipf ? 1 : 0;
  }

  // `piece` is text such as `c6o`.
  void add_take(std::string_view piece) {
    takes_[push_.empty() ? 0 : 1].push_back(coordinates_text(place_named(piece.substr(0, 2))));
  }

  // GF1 lets a player take their own last GIPF piece, which is not a legal turn.
  void add_gipf_take(std::string_view piece) {
    const Colour owner = piece_owner(piece.substr(std::min<size_t>(2, piece.size())));
    const bool is_last = --gipfs_[owner] == 0;
    if (!is_last || owner != mover()) {
      add_take(piece);
      has_won_ |= is_last;
    } else if (!has_won_) {
      record_.awarded = opponent(owner);
      record_.note = fmt::format("{} took their own last GIPF piece", colour_name(owner));
    }
  }

  void finish_turn() {
    AnyGame& game = record_.game;
    if (game.winner()) return;
    std::vector<std::string> steps;
    if (!takes_[0].empty()) steps.push_back("x" + join(takes_[0], ","));
    if (!push_.empty()) steps.push_back(push_);
    if (!takes_[1].empty()) steps.push_back("x" + join(takes_[1], ","));
    game.play(parse_turn(game.rules(), game.position(), join(steps, ";")));
    start_turn();
  }

  Record& record_;
  std::array<std::vector<std::string>, 2> takes_;  // the takes before and after the push
  std::string push_;
  ByColour<int> gipfs_;
  bool has_won_ = false;
};

void play_log(const Element& root, Record& record,
              const std::function<size_t(const char*)>& line_of) {
  const bool may_end_early = is_choice_open(child(root, "board"));
  const Element* latest = &child(root, "gamelog");
  Gf1Replay replay(record);
  try {
    for (const Element* entry : children(*latest)) replay.add(*(latest = entry));
    replay.finish(may_end_early);
  } catch (const Error& error) {
    throw RecordError(line_of(latest->name()), record.game, error.what());
  }
}

void read_players(const Element& root, Record& record) {
  for (const Colour side : kColours) {
    const Element& player = child(root, to_lower(colour_name(side)) + "player");
    record.players[side] = text_of(player);
    if (parse_real(attribute(player, "fulltime")) > 0 &&
        parse_real(attribute(player, "timeleft")) <= 0 && !record.winner())
      record.lose_on_time(side);
  }
}

Record read_game(const Element& root, const std::function<size_t(const char*)>& line_of) {
  if (const std::string version = attribute(root, "formatversion"); version != "1")
    throw Error("it has GF1's format {}, and this program reads 1", in_quotes(version));
  constexpr std::array<std::string_view, 4> kTypes{"basic", "standard", "tournament", "other game"};
  const std::string type = to_lower(attribute(root, "type"));
  const auto* const found = std::ranges::find(kTypes, type);
  if (found == kTypes.end()) throw Error("GF1 has no game of the type {}", in_quotes(type));
  Record record;
  if (type == kTypes.back()) {
    record.game = with_place("<board>", [&] { return game_at(child(root, "board")); });
  } else {
    record.game = Game(Rules::of(static_cast<RuleSet>(found - kTypes.begin())));
    play_log(root, record, line_of);
  }
  read_players(root, record);
  return record;
}

}  // namespace

bool is_gf1(std::string_view text) {
  const std::string start = to_lower(trim(text).substr(0, 200));
  return start.starts_with(kOldFormat) ||
         (start.starts_with('<') && start.find("<gipfgame") != std::string::npos);
}

Record parse_gf1(std::string_view text) {
  if (trim(text).starts_with('#'))
    throw Error(
        "GF1 saved this before its version 1.02; open it in a later one, and save it again");
  if (text.size() > kMaxGf1Bytes) throw Error("a GF1 game may have {} bytes", kMaxGf1Bytes);
  size_t elements = 0;
  for (size_t i = 1; i < text.size(); ++i) elements += text[i - 1] == '<' && text[i] != '/' ? 1 : 0;
  if (elements > kMaxGf1Elements) throw Error("a GF1 game may have {} elements", kMaxGf1Elements);

  std::string buffer(text);  // The parser works in place.
  const auto line_of = [&](const char* at) -> size_t {
    return 1 + std::ranges::count(text.substr(0, at - buffer.data()), '\n');
  };
  const auto document = std::make_unique<xml::xml_document<>>();
  try {
    document->parse<xml::parse_validate_closing_tags>(buffer.data());
  } catch (const xml::parse_error& error) {
    throw Error("line {}: the XML is broken: {}", line_of(error.where<char>()), error.what());
  }
  const auto roots = children(*document);
  if (roots.size() != 1 || name_of(*roots.front()) != "gipfgame")
    throw Error("a GF1 file holds one <gipfgame>, and nothing else");
  return read_game(*roots.front(), line_of);
}

}  // namespace gipfel
