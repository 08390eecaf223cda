#include "experiments/suite/suite_kind.h"

#include <unordered_set>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "base/resources.h"
#include "core/text/rules_text.h"
#include "diagnosis/labelling.h"
#include "harness/report/report.h"
#include "harness/run.h"
#include "models/default_model.h"
#include "selfplay/work_sharing.h"

namespace gipfel {
namespace {

struct SuiteResult {
  int64_t games = 0;
  std::array<int64_t, kPhases.size()> from_games{};  // These count the positions of each phase.
  std::array<int64_t, kPhases.size()> from_searches{};
};
GIPFEL_JSON(SuiteResult, games, from_games, from_searches)

struct SuiteFindings : FindingsOf<SuiteResult> {
  std::map<std::string, std::string> files() const override { return {{kSuiteFile, suite}}; }
  void draw(Report& report) const override {
    Table& table = report.table({"Positions", {"Phase", "From games", "From inside searches"}});
    for (size_t phase = 0; phase < kPhases.size(); ++phase) {
      table.rows.push_back({report.prefix + std::string(kPhases[phase]),
                            std::to_string(result.from_games[phase]),
                            std::to_string(result.from_searches[phase])});
    }
  }

  std::string suite;
};

class SuiteMaker : public Experiment {
 public:
  void declare(Schema& schema) override {
    declare_seed(schema, seed_);
    declare_rules(schema, "rules", suite_.rules, "The rules of the games.");
    schema.number("positions", positions_, {2, kMaxSuitePositions},
                  "How many distinct positions, at least.");
    schema.texts("game_models", player_models_,
                 "The models that take turns to play the games which the positions come from.");
    schema.number("game_simulations", game_simulations_, {2, 1e6},
                  "Simulations a turn in those games.");
    schema.text("model", model_, "The model whose search labels the positions.");
    schema.number("simulations", simulations_, {1, 1e8},
                  "Simulations for each of a position's four best turns. The whole position takes "
                  "about eight times as many.");
    declare_checkpoint_every(schema, checkpoint_seconds);
    schema.check([this] { complete(); });
  }

  bool may_change(const std::string& path) const override { return path == "positions"; }
  std::vector<PlayerSettings> players() const override { return networks_; }

  Plan plan(int threads) const override {
    PlayerSettings labeller = networks_.back();
    labeller.simulations = int64_t{8} * simulations_;
    const double position = 2 * estimated_game_seconds(labeller) / kUsualGameTurns;
    return {fmt::format("Label {} positions ({}), at {} simulations for each good turn.",
                        positions_, rules_text(suite_.rules), simulations_),
            position * positions_ / threads};
  }

  void restore(const Json& saved) override {
    saved.at("games").get_to(games_);
    suite_ = suite_from_json(saved.at("suite"));
    for (const SuitePosition& each : suite_.positions) hashes_.insert(each.position.hash());
  }
  Json state(Run& /*run*/) override { return {{"games", games_}, {"suite", suite_json(suite_)}}; }

  void check(Run& run) override { check_players(run, networks_, {{{suite_.rules}}}, games_ > 0); }

  std::optional<SpentLimit> spent_limit() const override {
    return limit_if(is_done(), "positions", positions_);
  }

  void work(Run& run) override {
    // Labelling needs the searches themselves, so other ranks cannot help with it.
    std::vector<Contender> contenders;
    contenders.reserve(networks_.size());
    for (const PlayerSettings& network : networks_)
      contenders.push_back(make_contender(network, run.stop, nullptr));
    if (!is_done()) note_provenance_after(run, networks_, games_);
    while (!is_done()) {
      std::vector<std::vector<SuitePosition>> found(size_t{2} * thread_count());
      on_idle_threads(found.size(), [&](size_t i) {
        const uint64_t game = games_ + i;
        found[i] =
            label_one_game({suite_.rules, contenders[game % player_models_.size()].evaluator.get(),
                            game_simulations_, contenders.back().evaluator.get(), simulations_,
                            [&] { return run.stop.load(); }},
                           derive_seed(seed_, game));
      });
      if (run.stop) return;
      for (const auto& of_game : found) add(of_game);
      run.show_progress(static_cast<double>(suite_.positions.size()) / positions_,
                        [&] { return fmt::format("{} positions", suite_.positions.size()); });
      if (is_logged(games_ / found.size()))
        run.log_metrics("suite", games_,
                        {{"games", games_}, {"positions", suite_.positions.size()}});
      run.save_if_due();
    }
  }

  std::shared_ptr<Findings> findings(const Run& run) const override {
    const auto found = std::make_shared<SuiteFindings>();
    found->result.games = games_;
    for (const SuitePosition& each : suite_.positions)
      ++(each.is_from_search ? found->result.from_searches : found->result.from_games)[each.phase];
    found->suite = json_text(suite_json(suite_)) + '\n';
    found->answer = fmt::format("The suite holds {} positions from {} games, {}.",
                                suite_.positions.size(), games_, suite_.labels);
    found->advice = fmt::format("To use it: {} diagnose MODEL --suite {}", program_command(),
                                shell_word(run.folder.string()));
    found->paths = {{"suite", kSuiteFile}};
    return found;
  }

 private:
  void complete() {
    if (player_models_.empty()) throw Error("game_models must name at least one model");
    suite_.rules = suite_.rules.without_pie();
    networks_.assign(player_models_.size() + 1, {});
    for (size_t i = 0; i < networks_.size(); ++i) {
      networks_[i].model = i < player_models_.size() ? player_models_[i] : model_;
      networks_[i].simulations = i < player_models_.size() ? game_simulations_ : simulations_;
      Schema(networks_[i]).read({});
      check_sees_rules(networks_[i], suite_.rules);
    }
    suite_.labels = fmt::format("model-labelled by {}{}", is_default_model(model_) ? "the " : "",
                                networks_.back().description());
  }

  bool is_done() const { return std::ssize(suite_.positions) >= positions_; }

  // A game's positions are kept together, so a suite that is extended is the one made at once.
  void add(const std::vector<SuitePosition>& of_game) {
    constexpr int64_t kMostGamesPerPosition = 50;
    if (is_done()) return;
    for (const SuitePosition& each : of_game) {
      // A repeated position would weigh more than the others, and make the intervals too narrow.
      if (suite_.positions.size() < kMaxSuitePositions &&
          hashes_.insert(each.position.hash()).second)
        suite_.positions.push_back(each);
    }
    if (++games_ > kMostGamesPerPosition * (std::ssize(suite_.positions) + 1))
      throw Error("these rules have too few undecided positions; lower `positions`");
  }

  int64_t seed_ = 1;
  int positions_ = 3000;
  std::vector<std::string> player_models_{kDefaultModel};
  int game_simulations_ = 24;
  std::string model_ = kDefaultModel;
  int simulations_ = 1024;
  std::vector<PlayerSettings> networks_;  // The players' come first, and the labeller's last.

  int64_t games_ = 0;
  Suite suite_;
  std::unordered_set<uint64_t> hashes_;
};

}  // namespace

Kind suite_kind() {
  return make_kind<SuiteMaker, SuiteFindings>("suite", "Label positions for `gipfel diagnose`.");
}

}  // namespace gipfel
