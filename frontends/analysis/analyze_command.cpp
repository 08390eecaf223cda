#include "frontends/analysis/analyze_command.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/play/board_picture.h"
#include "models/default_model.h"
#include "models/line/int8_evaluator.h"
#include "models/model.h"

namespace gipfel {
namespace {

constexpr int kAnalysisVersion = 1;
constexpr size_t kVariationShown = 6;
constexpr std::array kVerdictNames{"sound", "inaccuracy", "mistake", "blunder"};

std::string side_name(Colour side) { return to_lower(colour_name(side)); }

Record read_record(const AnalyzeOptions& options, std::vector<std::string>& notes) {
  std::error_code ignored;
  const bool is_position = split_words(options.source).size() > 1 &&
                           std::ranges::count(options.source, '/') >= 4 &&
                           options.source.front() != '/' && !exists(Path(options.source), ignored);
  const std::string place = is_position ? "the argument" : printable(options.source);
  const std::string text =
      is_position
          ? options.source
          : read_file(options.source == "-" ? "/dev/stdin" : options.source, kMaxRecordFileBytes);
  std::vector<Record> records;
  with_place(place, [&] {
    try {
      records = parse_records(text, options.rules);
    } catch (const RecordError& error) {
      throw Error("{}\n\n{}\nRules: {}\nPosition: {}", error.what(),
                  board_picture(error.position, error.rules), rules_text(error.rules),
                  position_text(error.position));
    }
    if (records.empty()) throw Error("it holds no turns and no position");
    if (options.game > records.size())
      throw Error("--game is {}, but it holds {}", options.game, records.size());
  });
  Record& record = records[options.game - 1];
  if (records.size() > 1)
    notes.push_back(
        fmt::format("This is game {} of {}; --game picks another.", options.game, records.size()));
  if (record.has_guessed_rules)
    notes.push_back(
        fmt::format("No rules are named, so they are taken to be {}; --rules gives others.",
                    rules_text(record.game.rules())));
  return std::move(record);
}

Json analysis_json(const Record& record, const std::vector<PositionAnalysis>& analyses) {
  const Game& game = record.game;
  Json positions = Json::array();
  Json mistakes = Json::array();
  for (size_t i = 0; i < analyses.size(); ++i) {
    const Position& position = game.positions()[i];
    Json entry{{"turn", i + 1},
               {"position", position_text(position)},
               {"mover", side_name(position.mover)},
               {"white_win_chance", analyses[i].white_win_chance},
               {"best", Json::array()},
               {"played", nullptr}};
    for (const RatedTurn& turn : analyses[i].best) {
      const auto texts = turn_texts(position, turn.variation);
      entry["best"].push_back({{"turn", texts.front()},
                               {"win_chance", turn.win_chance},
                               {"visits", turn.visits},
                               {"variation", texts}});
    }
    if (i < game.turns().size()) {
      entry.update(Json{{"played", turn_text(position, game.turns()[i])},
                        {"chance_lost", analyses[i].chance_lost},
                        {"verdict", kVerdictNames[static_cast<size_t>(analyses[i].verdict)]}});
    }
    if (analyses[i].verdict != Verdict::kSound) {
      mistakes.push_back({{"turn", i + 1},
                          {"mover", entry["mover"]},
                          {"played", entry["played"]},
                          {"verdict", entry["verdict"]},
                          {"chance_lost", entry["chance_lost"]},
                          {"better", entry["best"][0]["turn"]}});
    }
    positions.push_back(entry);
  }
  const auto won = game.winner();
  return {{"format", "gipfel-analysis"},
          {"version", kAnalysisVersion},
          {"rules", rules_text(game.rules())},
          {"white", record.players[Colour::kWhite]},
          {"black", record.players[Colour::kBlack]},
          {"winner", won ? Json(side_name(*won)) : Json()},
          {"positions", positions},
          {"mistakes", mistakes}};
}

void print_turns(const Game& game, const std::vector<PositionAnalysis>& analyses,
                 std::ostream& output) {
  const auto played = turn_texts(game.positions().front(), game.turns());
  const size_t width = std::max<size_t>(6, std::ranges::max(played, {}, &std::string::size).size());
  ByColour<std::array<int, kVerdictNames.size()>> counts;
  output << fmt::format("Turn         {:<{}}  White's chance after it\n", "Played", width);
  for (size_t i = 0; i < played.size(); ++i) {
    const Position& position = game.positions()[i];
    const auto verdict = static_cast<size_t>(analyses[i].verdict);
    ++counts[position.mover][verdict];
    output << fmt::format("{:4}  {}  {:<{}}  {:3.0f}%", i + 1, colour_name(position.mover),
                          played[i], width, 100 * analyses[i + 1].white_win_chance);
    if (verdict > 0) {
      output << fmt::format("  {}, {:.0f} points; {} was better", kVerdictNames[verdict],
                            100 * analyses[i].chance_lost,
                            turn_text(position, analyses[i].best.front().variation.front()));
    }
    output << '\n';
  }
  output << "\n       Inaccuracies  Mistakes  Blunders\n";
  for (const Colour side : kColours)
    output << fmt::format("{}  {:12}  {:8}  {:8}\n", colour_name(side), counts[side][1],
                          counts[side][2], counts[side][3]);
  output << '\n';
}

void print_position(const Game& game, const PositionAnalysis& analysis, std::ostream& output) {
  output << board_picture(game.position(), game.rules()) << '\n'
         << position_text(game.position()) << '\n';
  if (const auto won = game.winner()) {
    output << colour_name(*won) << " has won.\n";
    return;
  }
  output << colour_name(game.position().mover)
         << " to move. The best turns, with that side's chance of winning:\n";
  for (const RatedTurn& turn : analysis.best) {
    const auto shown =
        std::span(turn.variation).first(std::min(turn.variation.size(), kVariationShown));
    output << fmt::format("{:5.1f}%  {}\n", 100 * turn.win_chance,
                          join(turn_texts(game.position(), shown), " "));
  }
}

}  // namespace

void analyze_command(const AnalyzeOptions& options, std::ostream& output) {
  std::vector<std::string> notes;
  const Record record = read_record(options, notes);
  const Path path = model_path(options.model);
  const Model model = load_model(path);
  require_line_model(model, path);
  if (const std::string rules = rules_text(record.game.rules());
      std::ranges::count(model.rules, rules) == 0)
    notes.push_back(fmt::format("The model has not learned the rules {}, and may misjudge them.",
                                in_quotes(rules)));
  if (!record.note.empty()) notes.push_back(record.note + ".");

  const auto analyses = analyse_game(record.game, *make_int8_evaluator(model), options.analysis);
  if (options.as_json) {
    Json json = analysis_json(record, analyses);
    json["notes"] = notes;
    output << json_text(json, 2) << '\n';
    return;
  }
  for (const std::string& note : notes) output << printable(note) << '\n';
  if (!notes.empty()) output << '\n';
  if (!record.game.turns().empty()) print_turns(record.game, analyses, output);
  print_position(record.game, analyses.back(), output);
}

}  // namespace gipfel
