#include "frontends/engine/engine.h"

#include <algorithm>
#include <future>

#include "base/text.h"
#include "base/version.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/engine/go.h"
#include "frontends/engine/inbox.h"
#include "frontends/engine/options.h"
#include "frontends/engine/referee.h"
#include "frontends/engine/searches.h"
#include "models/playing_model.h"

namespace gipfel {
namespace {

struct Network {
  std::unique_ptr<const PlayingModel> model;  // null if there is none

  bool can_play(const AnyGame& game) const {
    std::error_code ignored;
    return model && (!model->is_shipped() || !game.has_potentials() ||
                     exists(default_model_path(true), ignored));
  }

  // Has the shipped file for potentials read while no clock runs.
  void warm_up(const AnyGame& game) const {
    if (!can_play(game) || !model->is_shipped() || !game.has_potentials() || game.winner()) return;
    LeafOf<Potentials> leaf;
    leaf.turns.generate(game.rules(), game.position());
    model->evaluator()->evaluate_one(leaf);
    model->learned_rules(true);
  }
};

Network load_network(const EngineModels& models) {
  std::error_code ignored;
  const std::string name = (models.chosen.empty() ? models.fallback : models.chosen).string();
  if (models.chosen.empty() && !exists(model_path(name), ignored)) return {};
  return {std::make_unique<PlayingModel>(name)};
}

// Returns whether the line has a reply to ponder on, after which the game goes on.
bool leaves_a_search(const AnyGame& game, const std::vector<StackTurn>& line) {
  return line.size() > 1 && !winner(game.rules(), play(play(game.position(), line[0]), line[1]));
}

class Engine {
 public:
  Engine(const EngineModels& models, Inbox& inbox, std::ostream& output)
      : inbox_(inbox),
        output_(output),
        fallback_model_(models.fallback),
        network_(load_network(models)) {
    options_.model = models.chosen.string();
    defaults_ = options_;
  }

  void run() {
    while (const auto command = inbox_.take()) handle(*command);
  }

 private:
  void say(const std::string& line) { output_ << printable(line) + '\n' << std::flush; }
  void say_error(const std::string& cause) { say("info string error: " + cause); }

  void handle(const Command& command) {
    try {
      carry_out(command);
    } catch (const std::exception& error) {
      say_error(error.what());
    }
  }

  void carry_out(const Command& command) {
    const std::string& name = command.name;
    if (command.is_too_long) throw Error("the line is longer than {} bytes", kMaxCommandBytes);
    if (name == "isready") {
      say("readyok");
    } else if (name == "stop" || name == "quit") {  // The inbox ends after `quit`.
      is_stopped_ = true;
    } else if (name == "query") {
      say("response " + referee_.response(command.arguments, options_.max_turns));
    } else if (name == "ponderhit") {
      if (!is_pondering_) throw Error("ponderhit must follow go ponder");
      is_pondering_ = false;
    } else if (must_wait()) {
      throw Error("{} cannot come between go {} and stop", in_quotes(name),
                  is_pondering_ ? "ponder" : "infinite");
    } else if (name == "ugi") {
      introduce();
    } else if (name == "setoption") {
      change_option(command.arguments);
    } else if (name == "uginewgame") {
      referee_.start(options_.rules);
      searcher_.reset();
    } else if (name == "position") {
      referee_.set_position(command.arguments);
    } else if (name == "go") {
      go(command);
    } else {
      throw Error(
          "there is no command {}; the commands are ugi, isready, setoption, uginewgame, position, "
          "go, ponderhit, stop, query and quit",
          in_quotes(name));
    }
  }

  void introduce() {
    say(fmt::format("id name Gipfel {}", program_version()));
    say("id author The Gipfel authors");
    for (const std::string& line : option_lines(defaults_)) say(line);
    if (!network_.model) note_model();
    say("ugiok");
  }

  void change_option(std::string_view arguments) {
    EngineOptions changed = options_;
    const std::string key = set_option(changed, arguments);
    if (key == "model") network_ = load_network({changed.model, fallback_model_});
    if (std::exchange(changed.rules.pie, false))
      say("info string the engine plays these rules without the pie rule; swapping sides is up to "
          "the caller");
    if (key == "rules") referee_.start(changed.rules);
    options_ = std::move(changed);
    searcher_.reset();
    network_.warm_up(referee_.game());
  }

  // Says, once, why play may be weaker than expected.
  void note_model() {
    if (!uses_network()) return;
    const Rules& rules = options_.rules;
    std::string note;
    if (lacks_model()) {
      note = fmt::format("there is no model{}, so the engine plays as classic",
                         network_.model ? " for potentials" : "");
    } else if (!network_.model->has_learned(rules)) {
      const auto& learned = network_.model->learned_rules(rules.has_potentials());
      note =
          fmt::format("the model has not learned the rules {}; it has learned {}",
                      in_quotes(rules_text(rules)), learned.empty() ? "none" : join(learned, ", "));
    }
    if (!note.empty() && note != last_note_) say("info string " + note);
    last_note_ = note;
  }

  void go(const Command& command) {
    const AnyGame& game = referee_.game();
    Go parsed = parse_go(command.arguments, game, options_.move_overhead / 1e3);
    // The runner's clock has run since it sent the line, unless that was before our last answer.
    if (SearchLimits& limits = parsed.limits; limits.seconds > 0 && !parsed.ponder) {
      const double lag = std::min(command.age.seconds(), since_answer_.seconds());
      limits.keep_within({limits.usual_seconds, limits.seconds - lag});
    }
    const GoJob job{game, [this] { return poll(); },
                    [this](const std::string& line) { say(line); }};
    is_stopped_ = false;
    if (parsed.perft) {
      count_perft(job, *parsed.perft);
      since_answer_.lap();
      return;
    }
    is_infinite_ = parsed.infinite;
    is_pondering_ = parsed.ponder;
    try {
      if (game.winner()) throw Error("the game is over");
      const auto line =
          is_pondering_ && parsed.limits.seconds > 0 ? ponder(job, parsed) : search(job, parsed);
      const auto turns = turn_texts(game.position(), line);
      answer(turns[0] +
             (options_.ponder && leaves_a_search(game, line) ? " ponder " + turns[1] : ""));
    } catch (const std::exception& error) {
      searcher_.reset();
      say_error(error.what());
      answer("none");
    }
  }

  std::vector<StackTurn> search(const GoJob& job, const Go& parsed) {
    note_model();
    const size_t player = lacks_model() ? Searchers::index_of("classic") : options_.player;
    if (std::exchange(searcher_index_, player) != player || !searcher_)
      searcher_ = options_.searchers.make(player);
    SearchRequest request{
        parsed.limits, network_.model ? network_.model->evaluator().get() : nullptr,
        static_cast<uint64_t>(options_.seed), options_.threads, parsed.root_turns};
    request.limits.level = options_.level;
    request.limits.elo = options_.elo;
    request.limits.tries_every_turn = options_.multi_pv > 1;
    return search_and_report(job, *searcher_, request, options_.multi_pv);
  }

  // Searches with no time limit until `ponderhit`. The timed search then reuses what that found.
  std::vector<StackTurn> ponder(const GoJob& job, const Go& timed) {
    Go untimed = timed;
    untimed.limits.seconds = untimed.limits.usual_seconds = 0;
    const auto found =
        search({job.game, [this] { return poll() || !is_pondering_; }, job.say}, untimed);
    while (is_pondering_ && !is_stopped_) handle_next_until_stop();
    return is_stopped_ ? found : search(job, timed);
  }

  bool uses_network() const { return Searchers::kInfo[options_.player].uses_network; }
  bool lacks_model() const { return uses_network() && !network_.can_play(referee_.game()); }
  bool must_wait() const { return is_infinite_ || is_pondering_; }

  // Carries out the commands that cannot wait for the search. Returns whether the search must end.
  bool poll() {
    while (must_wait() && !is_stopped_ && inbox_.is_ready()) handle_next_until_stop();
    while (!must_wait() && !is_stopped_) {
      const auto command = inbox_.take_urgent();
      if (!command) break;
      handle(*command);
    }
    return is_stopped_;
  }

  // No `stop` can come after the end of the input, so the end itself counts as one.
  void handle_next_until_stop() {
    if (const auto command = inbox_.take()) {
      handle(*command);
    } else {
      is_stopped_ = true;
    }
  }

  void answer(const std::string& turn) {
    while (must_wait() && !is_stopped_) handle_next_until_stop();
    is_infinite_ = is_pondering_ = false;
    since_answer_.lap();
    say("bestmove " + turn);
  }

  Inbox& inbox_;
  std::ostream& output_;
  Path fallback_model_;
  Network network_;
  EngineOptions defaults_;
  EngineOptions options_;
  Referee referee_;
  std::unique_ptr<Searcher> searcher_;  // It may hold the last search's tree.
  size_t searcher_index_ = 0;
  std::string last_note_;
  Stopwatch since_answer_;
  bool is_infinite_ = false;
  bool is_pondering_ = false;
  bool is_stopped_ = false;
};

}  // namespace

void run_engine(const EngineModels& models, std::istream& input, std::ostream& output) {
  Inbox inbox;
  Engine engine(models, inbox, output);
  auto worker = std::async(std::launch::async, [&] { engine.run(); });
  inbox.fill_from(input);
  worker.get();
}

}  // namespace gipfel
