#include "frontends/analysis/analyze_command.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/text/rules_text.h"
#include "frontends/analysis/analysed_game.h"
#include "frontends/analysis/sources.h"
#include "models/playing_model.h"
#include "search/registry/searchers.h"
#include "selfplay/game_runner.h"

namespace gipfel {
namespace {

constexpr auto kUsualPage = "analysis.html";

AnalysedGame analyse(const FoundGame& found, const PlayingModel& model,
                     const AnalysisSettings& settings, int threads) {
  if (!found.failure.empty()) throw Error(found.failure);
  const Record& record = found.record;
  const std::string rules = rules_text(record.game.rules());
  std::vector<std::string> notes;
  if (record.has_guessed_rules) {
    notes.push_back(fmt::format(
        "No rules are named, so they are taken to be {}; --rules gives others.", rules));
  }
  if (!model.has_learned(record.game.rules())) {
    notes.push_back(fmt::format("The model has not learned the rules {}, and may misjudge them.",
                                in_quotes(rules)));
  }
  if (!record.note.empty() && !record.awarded) notes.push_back(record.note + ".");
  SearchRequest request{
      .limits = settings.limits, .evaluator = model.evaluator().get(), .threads = threads};
  request.limits.tries_every_turn = settings.turns_listed > 1;
  return {found.place, record, notes, with_place(found.place, [&] {
            return analyse_game(record.game, *Searchers().make(0), request, settings.turns_listed);
          })};
}

void analyse_one(const AnalyzeOptions& options, const std::vector<FoundGame>& games,
                 std::ostream& output) {
  const size_t number = std::max<size_t>(options.game, 1);
  if (number > games.size()) {
    if (!games.front().failure.empty()) throw Error(games.front().failure);
    throw Error("{}: --game is {}, but it holds {}", printable(join(options.sources, " ")), number,
                games.size());
  }
  AnalysedGame analysed = analyse(games[number - 1], PlayingModel(options.model), options.analysis,
                                  std::max(options.threads, 1));
  if (games.size() > 1) {
    analysed.notes.insert(
        analysed.notes.begin(),
        fmt::format("This is game {} of {}; --game picks another{}.", number, games.size(),
                    options.game == 0 ? ", and --out writes a page on them all" : ""));
  }
  if (options.as_json) {
    output << json_text(analysis_json(analysed), 2) << '\n';
  } else {
    print_analysis(analysed, output);
  }
  if (!options.page.empty())
    write_atomically(options.page, analysis_html({&analysed, 1}, {}, options.site));
}

// Analyses each game on one thread, so that it comes out as it would alone. A game that cannot be
// analysed records its failure.
std::vector<AnalysedGame> analyse_each(const AnalyzeOptions& options,
                                       std::vector<FoundGame>& games) {
  const PlayingModel model(options.model);
  std::vector<AnalysedGame> analysed(games.size());
  with_threads(options.threads, [&] {
    tbb::parallel_for(
        size_t{0}, games.size(),
        [&](size_t i) {
          try {
            analysed[i] = analyse(games[i], model, options.analysis, 1);
          } catch (const Error& error) {
            games[i].failure = error.what();
          }
        },
        tbb::simple_partitioner());
  });
  std::erase_if(analysed, [](const AnalysedGame& game) { return game.positions.empty(); });
  return analysed;
}

bool analyse_all(const AnalyzeOptions& options, FoundGames& found, const Path& page,
                 std::ostream& output, std::ostream& errors) {
  const auto analysed = analyse_each(options, found.games);
  std::vector<std::string> failures;
  for (const FoundGame& game : found.games) {
    if (game.failure.empty()) continue;
    errors << "gipfel: " << failures.emplace_back(split(game.failure, '\n').front()) << '\n';
  }
  std::vector<std::string> warnings = failures;
  if (found.passed_over > 0) {
    errors << warnings.emplace_back(
                  fmt::format("Files that are not .sgf, .gf1, .txt or .zip were passed over: {}.",
                              found.passed_over))
           << '\n';
  }
  if (options.as_json) {
    Json games = Json::array();
    for (const AnalysedGame& game : analysed) games.push_back(analysis_json(game));
    output << json_text({{"format", "gipfel-analyses"},
                         {"version", kAnalysisVersion},
                         {"games", games},
                         {"errors", failures}},
                        2)
           << '\n';
  } else if (!analysed.empty()) {
    print_overview(analysed, output);
  }
  if (!page.empty() && !analysed.empty()) {
    write_atomically(page, analysis_html(analysed, warnings, options.site));
    if (!options.as_json) output << "\nReport: " << printable(page.string()) << '\n';
  }
  return failures.empty();
}

}  // namespace

bool analyze_command(const AnalyzeOptions& options, std::ostream& output, std::ostream& errors) {
  FoundGames found = find_games(options.sources, options.rules, kMaxRecordGames);
  const bool wants_all = options.game == 0 &&
                         (found.is_collection || (!options.page.empty() && found.games.size() > 1));
  const Path page =
      options.page.empty() && wants_all && !options.as_json ? kUsualPage : options.page;
  std::error_code ignored;
  if (std::ranges::any_of(found.files,
                          [&](const Path& file) { return equivalent(file, page, ignored); }))
    throw Error("{}: this is one of the games' files, which would be lost", page.string());
  if (!wants_all) {
    analyse_one(options, found.games, output);
    return true;
  }
  if (found.games.size() > kMaxAnalysedGames)
    throw Error("there are {} games, and at most {} are analysed at once", found.games.size(),
                kMaxAnalysedGames);
  return analyse_all(options, found, page, output, errors);
}

}  // namespace gipfel
