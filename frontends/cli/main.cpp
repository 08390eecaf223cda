#include <unistd.h>
#include <CLI/CLI.hpp>

#include <iostream>
#include <random>

#include "arena/signature.h"
#include "base/text.h"
#include "base/version.h"
#include "core/text/rules_text.h"
#include "experiments/kinds.h"
#include "experiments/settings_reference.h"
#include "frontends/analysis/analyze_command.h"
#include "frontends/bench/bench.h"
#include "frontends/cli/export_command.h"
#include "frontends/cli/inspect_command.h"
#include "frontends/cli/run_command.h"
#include "frontends/diagnose/diagnose.h"
#include "frontends/play/play.h"
#include "harness/report/report.h"
#include "harness/yaml/yaml.h"
#include "models/default_model.h"
#include "search/classic/classic.h"

namespace gipfel {
namespace {

void add_run(CLI::App& app, int& exit_code) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand("run", "Run an experiment file, or resume it");
  command.add_option("file", options->file, "The YAML file")->required();
  command.add_option("--out", options->out, "The run folder; by default runs/<the file's name>");
  command.add_option("--threads", options->threads, "By default, one for each core")
      ->check(CLI::Range(1, 1024));
  command.add_option("--set", options->assignments, "Change a setting, as in budget.time=10m")
      ->allow_extra_args(false);
  command.add_flag("--dry-run", options->dry_run,
                   "Check the file, and print the plan with a rough time");
  command.callback([options, &exit_code] { exit_code = run_command(*options); });
}

void add_play(CLI::App& app) {
  struct Arguments {
    PlayOptions options;
    std::string rules = "standard";
    std::string colour = "white";
    int classic_depth = 0;
    std::string model;
    std::string record;
  };
  const auto given = std::make_shared<Arguments>();
  given->options.seed = std::random_device()();
  CLI::App& command = *app.add_subcommand("play", "Play a game in the terminal");
  auto* const model = command.add_option("--model", given->model, "A model file or a run folder");
  command.add_option(
      "--rules", given->rules,
      "basic, standard, tournament, ultimate, or a variant such as 'basic reserve.black=13'");
  command.add_option("--colour,--color", given->colour, "Yours")
      ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
  command
      .add_option("--simulations", given->options.limits.simulations, "The model's, for each turn")
      ->check(CLI::Range(1, 100'000'000));
  auto* const level = command
                          .add_option("--level", given->options.limits.level,
                                      "From 1, a beginner, to 10, full strength")
                          ->check(CLI::Range(1, kFullStrength));
  auto* const elo = command
                        .add_option("--elo", given->options.limits.elo,
                                    "In place of a level; classic depth 3 is 1500")
                        ->check(CLI::Range(kLowestElo, kHighestElo))
                        ->excludes(level);
  command.add_option("--classic", given->classic_depth, "Play classic at this depth instead")
      ->check(CLI::Range(1, kMaxClassicDepth))
      ->excludes(model, level, elo);
  command.add_option("--seed", given->options.seed,
                     "Repeats the choices of classic and of the lower levels");
  command.add_option("--record", given->record, "Keep the game in this file, or resume it");
  command.callback([given] {
    PlayOptions& options = given->options;
    options.rules = read_rules(parse_yaml(given->rules, "--rules"));
    options.human = given->colour == "white" ? Colour::kWhite : Colour::kBlack;
    if (given->classic_depth > 0) options.choose_classic(given->classic_depth);
    if (!given->model.empty()) options.model = given->model;
    if (!given->record.empty()) options.record = given->record;
    options.colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    play_in_terminal(options, std::cin, std::cout);
  });
}

void add_report(CLI::App& app) {
  const auto runs = std::make_shared<std::vector<std::string>>();
  const auto out = std::make_shared<std::string>("report.html");
  CLI::App& command = *app.add_subcommand("report", "Lay several runs over each other in one page");
  command.add_option("runs", *runs, "Run folders")->required();
  command.add_option("--out", *out, "The page to write; by default report.html");
  const auto* const by = command.add_option("--by", "What to plot training and self-play against")
                             ->type_name("TEXT")
                             ->transform(CLI::IsMember(run_axis_names(), CLI::ignore_case));
  command.callback([runs, out, by] {
    write_atomically(*out, report_html({runs->begin(), runs->end()}, by->as<std::string>()));
    if (!is_stream(*out)) std::cout << "Report: " << printable(*out) << '\n';
  });
}

#ifdef GIPFEL_TRAINING
void add_bench(CLI::App& app) {
  const auto options = std::make_shared<BenchOptions>();
  const auto model = std::make_shared<std::string>(kDefaultModel);
  CLI::App& command = *app.add_subcommand("bench", "Measure the speed ratios");
  command.add_option("--model", *model, "A line model's file or run folder");
  command.add_option("--seconds", options->seconds, "About how long each measurement takes")
      ->check(CLI::Range(0.001, 60.0));
  command.add_option("--repeats", options->repeats, "How often each is made")
      ->check(CLI::Range(1, 1000));
  const auto* const signature =
      command.add_flag("--signature")->description("Print only the search's signature");
  const auto* const scaling =
      command.add_flag("--scaling")
          ->description("Measure how the speed grows with this machine's cores");
  const auto* const devices =
      command.add_flag("--devices")->description("Measure training on the CPU and on the GPUs");
  const auto* const worker = command.add_option("--worker")->check(CLI::Range(1, 2))->group("");
  command.callback([=] {
    options->model = model_path(*model);
    if (*signature) {
      std::cout << search_signature() << '\n';
    } else if (*scaling) {
      run_scaling_bench(*options, std::cout);
    } else if (*devices) {
      run_device_bench(*options, std::cout);
    } else if (*worker) {
      run_bench_worker(*options, worker->as<int>(), std::cout);
    } else {
      run_bench(*options, std::cout);
    }
  });
}
#endif

void add_export(CLI::App& app) {
  const auto options = std::make_shared<ExportOptions>();
  const auto rules = std::make_shared<std::string>();
  CLI::App& command =
      *app.add_subcommand("export", "Write a model, a run's samples or a book in another form");
  command
      .add_option(
          "model", options->model,
          "A model file, a run folder or default; for npz a shard, and for positions a book")
      ->required();
  command
      .add_option("--format", options->format,
                  "onnx; quantised, a line model's file at half the size; compact, a quarter of "
                  "the size and slightly less exact; npz, the samples; or "
                  "positions, where a book's lines end")
      ->required()
      ->transform(
          CLI::IsMember({"onnx", "quantised", "compact", "npz", "positions"}, CLI::ignore_case));
  command.add_option("--out", options->out,
                     "The file to write; by default it has the model's name, or is positions.txt");
  command.add_option("--td-lambda", options->td_lambda, "Of npz's value targets")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  command.add_option("--rules", *rules,
                     "For --format positions; by default the book's, or standard");
  command.callback([options, rules] {
    if (!rules->empty()) options->rules = read_rules(parse_yaml(*rules, "--rules"));
    export_command(*options, std::cout);
  });
}

void add_inspect(CLI::App& app) {
  const auto name = std::make_shared<std::string>();
  CLI::App& command = *app.add_subcommand("inspect", "Describe a model, a shard or a run");
  command.add_option("path", *name, "A file, a folder, or default")->required();
  const auto* const json = command.add_flag("--json")->description("Write JSON");
  command.callback([name, json] { inspect_command(*name, json->count() > 0, std::cout); });
}

void add_diagnose(CLI::App& app) {
  const auto options = std::make_shared<DiagnoseOptions>();
  const auto page = std::make_shared<std::string>();
  CLI::App& command = *app.add_subcommand(
      "diagnose", "Measure models' errors on fixed positions, and compare them");
  command.add_option("models", options->models, "Model files, run folders, ONNX files or default")
      ->required();
  command.add_option("--suite", options->suite,
                     "basic, standard (the default), tournament, ultimate, or a `kind: suite` run");
  command.add_option("--shards", options->shards,
                     "Also measure the fit to this run's newest games");
  command.add_option("--out", *page, "Also write a page with plots to this file");
  const auto* const json = command.add_flag("--json")->description("Write JSON");
  command.callback([options, page, json] {
    const Diagnosis found = diagnose(*options);
    std::cout << (json->count() > 0 ? json_text(found, 2) + '\n' : diagnosis_text(found));
    if (!page->empty()) write_atomically(*page, diagnosis_html(found));
  });
}

void add_analyze(CLI::App& app, int& exit_code) {
  const auto options = std::make_shared<AnalyzeOptions>();
  const auto rules = std::make_shared<std::string>();
  CLI::App& command =
      *app.add_subcommand("analyze", "Find the best turns and the mistakes of games or a position");
  command.alias("analyse");
  command
      .add_option("file", options->sources,
                  "Records, Boardspace's or GF1's files, zip archives, folders, - for the standard "
                  "input, or a position's text")
      ->required();
  command.add_flag("--json", options->as_json, "Write JSON");
  command.add_option("--out", options->page,
                     "A page on every game; for several files, by default analysis.html");
  command.add_option(
      "--site", options->site,
      "The address that links to the web page use; by default where scripts/web serves it");
  command.add_option("--model", options->model, "A model file or a run folder");
  command.add_option("--rules", *rules, "For a game that names none; by default its turns decide");
  command.add_option("--game", options->game, "Only this one of the games, from 1")
      ->check(CLI::PositiveNumber);
  command
      .add_option("--simulations", options->analysis.limits.simulations,
                  "For each position; 10000 by default")
      ->check(CLI::Range(1, 1'000'000'000));
  command
      .add_option("--best", options->analysis.turns_listed, "How many turns to list; 3 by default")
      ->check(CLI::Range(1, 1000));
  command
      .add_option("--threads", options->threads,
                  "By default one for each game, which always gives the same result")
      ->check(CLI::Range(1, 64));
  command.callback([options, rules, &exit_code] {
    if (!rules->empty()) options->rules = read_rules(parse_yaml(*rules, "--rules"));
    if (!analyze_command(*options, std::cout, std::cerr)) exit_code = 1;
  });
}

int run_command_line(int argc, char** argv) {
  CLI::App app("Gipfel: self-play research and tuning for the board game GIPF", "gipfel");
  app.set_version_flag("--version", fmt::format("gipfel {}", program_version()));
  app.require_subcommand(1);
  int exit_code = 0;
  add_run(app, exit_code);
  add_play(app);
  add_report(app);
  add_analyze(app, exit_code);
  add_diagnose(app);
  add_export(app);
  add_inspect(app);
#ifdef GIPFEL_TRAINING
  add_bench(app);
#endif
  app.add_subcommand("settings", "Print the reference of every setting")->callback([] {
    std::cout << settings_reference();
  });
  CLI11_PARSE(app, argc, argv);
  return exit_code;
}

}  // namespace
}  // namespace gipfel

int main(int argc, char** argv) {
  try {
    return gipfel::run_command_line(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "gipfel: " << error.what() << '\n';
    return 1;
  }
}
