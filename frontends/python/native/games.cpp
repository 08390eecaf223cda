#include "base/text.h"
#include "core/potentials/stack_symmetry.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/python/native/bindings.h"
#include "harness/report/html/figures.h"
#include "selfplay/record_shards.h"

namespace gipfel::python {
namespace {

std::string name_of(Colour colour) { return to_lower(colour_name(colour)); }

std::optional<std::string> name_of(std::optional<Colour> colour) {
  return colour ? std::optional(name_of(*colour)) : std::nullopt;
}

std::string record_of(const AnyGame& game) { return record_text({game, {}, {}}); }

std::vector<std::string> legal_turns(const AnyGame& game) {
  const StackPosition position = game.position();
  std::vector<std::string> texts;
  for (const StackTurn& turn : game.legal_turns()) texts.push_back(turn_text(position, turn));
  return texts;
}

AnyGame transformed_game(const AnyGame& game, int number) {
  if (number < 0 || number >= kSymmetryCount)
    throw Error("a symmetry is 0 to {}, not {}", kSymmetryCount - 1, number);
  const auto symmetry = static_cast<Symmetry>(number);
  AnyGame image(game.rules(), transformed(game.position(0), symmetry));
  for (size_t i = 0; i < game.length(); ++i)
    image.play(transformed(game.position(i), game.turn(i), symmetry));
  return image;
}

void bind_game(nb::module_& module) {
  const auto start = [](AnyGame* game, const std::string& rules,
                        const std::optional<std::string>& position) {
    const Rules parsed = parse_rules(rules);
    new (game) AnyGame(
        parsed, position ? parse_stack_position(*position, parsed) : Potentials::start(parsed));
  };
  const auto winner = [](const AnyGame& game) { return name_of(game.winner()); };
  const auto play = [](AnyGame& game, const std::string& turn) {
    game.play(parse_turn(game.rules(), game.position(), turn, ForcedTakes::kMayBeLeftOut));
  };
  const auto undo = [](AnyGame& game) {
    if (game.length() == 0) throw Error("there is no turn to take back");
    game.undo();
  };
  const auto describe = [](const AnyGame& game) {
    return fmt::format("Game('{}', '{}')", rules_text(game.rules()),
                       position_text(game.position()));
  };
  const auto unpickle = [](AnyGame* game, const std::string& record) {
    new (game) AnyGame(parse_records(record).at(0).game);
  };
  nb::class_<AnyGame>(module, "Game", "A game so far. In a notebook, it draws its board.")
      .def(
          "__init__", start, "rules"_a = "standard", "position"_a = nb::none(),
          "`rules` is such as 'ultimate' or 'basic reserve.black=13'; `position` is position text.")
      .def_prop_ro(
          "rules", [](const AnyGame& game) { return rules_text(game.rules()); },
          "The rules, as text.")
      .def_prop_ro(
          "position", [](const AnyGame& game) { return position_text(game.position()); },
          "The present position's text.")
      .def_prop_ro(
          "mover", [](const AnyGame& game) { return name_of(game.mover()); }, "'white' or 'black'.")
      .def_prop_ro("winner", winner, "'white' or 'black'; None until the game is over.")
      .def_prop_ro(
          "turns", [](const AnyGame& game) { return turn_texts(game.position(0), game.turns()); },
          "The turns so far, in official notation.")
      .def("legal_turns", legal_turns,
           "Returns one turn for each position that the mover can reach.")
      .def("play", play, "turn"_a,
           "Plays a turn, which may leave out forced takes. An illegal turn raises Error, and "
           "changes nothing.")
      .def("undo", undo, "Takes the last turn back.")
      .def(
          "copy", [](const AnyGame& game) { return game; },
          "Returns a copy, to play on separately.")
      .def("transformed", transformed_game, "symmetry"_a,
           "0 to 5 turn the board by sixths; 6 to 11 mirror it first.")
      .def("record", record_of, "Returns the whole game, as parse_records reads it.")
      .def("_repr_svg_", [](const AnyGame& game) { return html::board_svg(game.position()); })
      .def("__repr__", describe)
      .def("__getstate__", record_of)
      .def("__setstate__", unpickle);
}

// A name in an old file need not be UTF-8.
nb::str decoded(const std::string& bytes) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

void bind_records(nb::module_& module) {
  const auto text_of = [](const Record& record) { return decoded(record_text(record)); };
  nb::class_<Record>(module, "Record", "A game as a file holds it.")
      .def(
          "__init__",
          [](Record* record, const AnyGame& game) { new (record) Record{game, {}, {}}; }, "game"_a)
      .def_ro("game", &Record::game)
      .def_prop_ro(
          "winner", [](const Record& record) { return name_of(record.winner()); },
          "The winner, also after a resignation or a loss on time.")
      .def_prop_ro(
          "result", [](const Record& record) { return decoded(record.result_text()); },
          "The result as text, such as 'White wins: Black resigned'.")
      .def_prop_ro(
          "white", [](const Record& record) { return decoded(record.players[Colour::kWhite]); },
          "The player's name, if the file gives one.")
      .def_prop_ro(
          "black", [](const Record& record) { return decoded(record.players[Colour::kBlack]); },
          "The player's name, if the file gives one.")
      .def_prop_ro(
          "note", [](const Record& record) { return decoded(record.note); },
          "Why the game ended, if not by the rules.")
      .def_ro("swapped", &Record::swapped, "Whether the players swapped sides, by the pie rule.")
      .def_prop_ro("text", text_of, "The whole record, as parse_records reads it.")
      .def("__getstate__", text_of)
      .def("__setstate__", [](Record* record, const std::string& text) {
        new (record) Record(parse_records(text).at(0));
      });
  const auto read = [](const Path& path) {
    const std::string bytes = read_file(path, kMaxRecordBytes);
    return with_place(path.string(), [&] { return parse_records(bytes); });
  };
  module.def(
      "parse_records", [](const std::string& text) { return parse_records(text); }, "text"_a,
      nb::call_guard<nb::gil_scoped_release>(),
      "Reads every game in Gipfel's records, in turns as people type them, or from Boardspace or "
      "GF1.");
  module.def("read_records", read, "path"_a, nb::call_guard<nb::gil_scoped_release>(),
             "Reads as parse_records does, from a file of at most 64 MiB.");
  module.def(
      "write_record_shards",
      [](const std::vector<Record>& records, const Path& out) {
        write_record_shards(records, out);
      },
      "records"_a, "out"_a, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace

void bind_games(nb::module_& module) {
  bind_game(module);
  bind_records(module);
}

}  // namespace gipfel::python
