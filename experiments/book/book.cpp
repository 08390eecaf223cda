#include "experiments/book/book.h"

#include <tbb/parallel_for.h>

#include "arena/book_file.h"
#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "base/checksum.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "experiments/book/line_games.h"
#include "experiments/book/shown_tree.h"
#include "harness/run.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

// A batch is each thread's work between two chances to save.
constexpr int64_t kSimulationsInBatch = 100'000;
constexpr int64_t kMostSearchesInBatch = 64;
constexpr double kUsualFirstTurns = 8;

struct Measurements {
  uint32_t lines = 0;  // the checksum of those that the games began with
  LineGames even;
  LineGames tree;
};
GIPFEL_JSON(Measurements, lines, even, tree)

class Book : public Experiment {
 public:
  void declare(Schema& schema) override {
    settings_.declare(schema);
    declare_checkpoint_every(schema, checkpoint_seconds);
  }

  bool may_change(const std::string& path) const override {
    return path == "depth" || path == "positions" || path == "margin" || path == "games" ||
           path.starts_with("tree.");
  }

  bool shapes_findings(const std::string& path) const override {
    return path == "depth" || path == "positions" || path == "margin" || path == "tree.boards";
  }

  Plan plan(int threads) const override {
    const double search = estimated_game_seconds(settings_.player) * 2 / kUsualGameTurns;
    const double game = 2 * estimated_game_seconds(settings_.game_player());
    return {fmt::format("A book of up to {} turns, from about {:.0f} searches by {}; then about "
                        "{:.0f} games.",
                        settings_.shape.depth, likely_positions(), settings_.player.description(),
                        likely_games()),
            (search * likely_positions() + game * likely_games()) / threads};
  }

  std::vector<PlayerSettings> players() const override { return {settings_.player}; }

  std::string reuse_advice(const Path& folder) const override {
    return "To start games from the book, give a run this key: openings: " +
           yaml_text(Value::scalar(absolute(folder).string()), YamlStyle::kOneLine);
  }

  void prepare(const Path& /*folder*/) override {
    graph_ = std::make_unique<PositionGraph>(rules(), settings_.shape);
  }
  // The appraisals hold for any depth and budget, so the graph is built again from them. A smaller
  // book needs only the first of them, and keeps the others for when it grows again.
  void restore(const Json& saved) override {
    for (const Json& appraisal : saved.at("appraisals")) {
      if (graph_->is_complete()) {
        spare_appraisals_.push_back(appraisal);
      } else {
        graph_->add(appraisal.get<Appraisal>());
      }
    }
    saved.at("measured").get_to(measured_);
    saved.at("shelved").get_to(shelved_);
    select_measurements();
  }
  Json state(Run& /*run*/) override {
    Json appraisals = graph_->appraisals();
    appraisals.insert(appraisals.end(), spare_appraisals_.begin(), spare_appraisals_.end());
    return {{"appraisals", appraisals}, {"measured", measured_}, {"shelved", shelved_}};
  }

  void check(Run& run) override {
    check_players(run, players(), {{{rules()}}}, !graph_->appraisals().empty());
  }

  std::optional<SpentLimit> spent_limit() const override {
    if (!graph_->is_complete() || has_games_to_play()) return std::nullopt;
    if (graph_->size() < settings_.shape.positions)
      return limit_if(true, "depth", settings_.shape.depth);
    return limit_if(true, "positions", settings_.shape.positions);
  }

  void work(Run& run) override {
    if (settings_.rules.pie)
      run.warn("the pie rule changes no position, so this is the book of the rules without it");
    const Contender player = make_contender(settings_.game_player(), run.stop, run.cluster);
    if (!graph_->is_complete()) {
      run.note_provenance(Provenance::current(true),
                          fmt::format("after position {}", graph_->appraisals().size()));
    }
    for (uint64_t batch = 0; !graph_->is_complete() && !run.stop; ++batch) {
      search_batch(run, *player.evaluator);
      if (is_logged(batch)) log_metrics(run);
      after_work(run);
    }
    if (graph_->is_complete()) measure(run, player);
  }

  std::shared_ptr<Findings> findings(const Run& run) const override {
    const auto found = std::make_shared<BookFindings>();
    const auto values = graph_->values();
    const auto even = even_leaves();
    found->result = {.rules = rules_text(rules()),
                     .positions = values.size(),
                     .merged = graph_->merged(),
                     .depth = values.empty() ? 0 : graph_->depth(values.size() - 1),
                     .lines = graph_->leaves().size(),
                     .even_lines = even.size(),
                     .margin = settings_.margin,
                     .even_games = measured_.even.rate(0),
                     .first_turns = {},
                     .main_line = {},
                     .tree = {}};
    for (const ShownPosition& shown : shown_tree(*graph_, values, settings_.tree.boards)) {
      const size_t length = shown.game.length();
      const std::string turn =
          length == 0 ? ""
                      : turn_text(shown.game.position(length - 1), shown.game.turn(length - 1));
      if (length == 1) found->result.first_turns.push_back(turn);
      if (length > 0 && shown.is_main_line) found->result.main_line.push_back(turn);
      found->result.tree.push_back(
          {shown.parent, turn, values[shown.node], measured_.tree.rate(found->result.tree.size())});
    }
    found->book = book_text(even);
    found->descriptions = {{BookFindings::kSearcher, settings_.player.description()},
                           {BookFindings::kGamePlayer, settings_.game_player().description()}};
    found->answer = found->summary_text();
    found->paths["book"] = kBookFile;
    if (!even.empty()) found->advice = reuse_advice(run.folder);
    return found;
  }

 private:
  Rules rules() const { return settings_.rules.without_pie(); }

  // The estimate ignores transpositions.
  double likely_positions() const {
    double sum = 1;
    for (int depth = 0; depth < settings_.shape.depth; ++depth)
      sum += kUsualFirstTurns * std::pow(settings_.shape.width, depth);
    return std::min(sum, static_cast<double>(settings_.shape.positions));
  }
  double likely_games() const {
    return static_cast<double>(settings_.games + settings_.tree.boards * settings_.tree.games);
  }

  // A position's appraisal depends on its line alone, so the batches leave no trace in the book.
  void search_batch(const Run& run, const Evaluator& evaluator) {
    const size_t first = graph_->appraisals().size();
    const auto each = static_cast<size_t>(std::clamp<int64_t>(
        kSimulationsInBatch / settings_.player.simulations, 1, kMostSearchesInBatch));
    std::vector<std::optional<Appraisal>> batch(
        std::min(graph_->size() - first, each * thread_count()));
    tbb::parallel_for(size_t{0}, batch.size(), [&](size_t i) {
      batch[i] = appraise(graph_->game(first + i), settings_, evaluator, run.stop);
    });
    for (auto& appraisal : batch) {
      if (!appraisal) break;
      graph_->add(std::move(*appraisal));
    }
  }

  std::vector<ShownPosition> shown_positions() const {
    return shown_tree(*graph_, graph_->values(), settings_.tree.boards);
  }

  // Takes up the games from the book's present lines, and shelves those from any others.
  void select_measurements() {
    const uint32_t lines = graph_->is_complete()
                               ? crc32c(fmt::format("{}{} {}", book_text(even_leaves()),
                                                    graph_->size(), shown_positions().size()))
                               : 0;
    if (measured_.even.played + measured_.tree.played > 0) shelved_.push_back(std::move(measured_));
    measured_ = {lines, {}, {}};
    const auto earlier = std::ranges::find(shelved_, lines, &Measurements::lines);
    if (earlier == shelved_.end()) return;
    measured_ = std::move(*earlier);
    shelved_.erase(earlier);
  }

  bool has_games_to_play() const {
    return (measured_.even.played < settings_.games && !even_leaves().empty()) ||
           measured_.tree.played < settings_.tree.games * shown_positions().size();
  }

  void measure(Run& run, const Contender& player) {
    select_measurements();
    const auto even = even_leaves();
    if (even.empty()) run.warn("no line is even, so the book is empty. Raise margin or max_loss");
    const auto shown = shown_positions();
    const uint64_t tree_games = settings_.tree.games * shown.size();
    if (has_games_to_play())
      note_provenance_after(run, players(), measured_.even.played + measured_.tree.played);
    const auto after_game = [&] { after_work(run); };
    measured_.even.play(run, rules(), player,
                        {even.size(), [&](size_t i) { return graph_->game(even[i]).turns(); },
                         false, settings_.games, derive_seed(settings_.seed, 0)},
                        after_game);
    if (run.stop) return;
    measured_.tree.play(run, rules(), player,
                        {shown.size(), [&](size_t i) { return shown[i].game.turns(); }, true,
                         tree_games, derive_seed(settings_.seed, 1)},
                        after_game);
  }

  void log_metrics(Run& run) const {
    const auto searched = std::ssize(graph_->appraisals());
    run.log_metrics(
        "book", searched,
        {{"positions", searched}, {"seconds", run.seconds()}, {"merged", graph_->merged()}});
  }

  void after_work(Run& run) const {
    const size_t searched = graph_->appraisals().size();
    const uint64_t played = measured_.even.played + measured_.tree.played;
    const double searches_in_game = kUsualGameTurns *
                                    static_cast<double>(settings_.game_simulations) /
                                    static_cast<double>(settings_.player.simulations);
    const double done =
        static_cast<double>(searched) + searches_in_game * static_cast<double>(played);
    const double all = std::max(static_cast<double>(graph_->size()),
                                graph_->is_complete() ? 0 : likely_positions()) +
                       searches_in_game * likely_games();
    run.show_progress(std::min(done / all, 1.0),
                      [&] { return fmt::format("{} positions, {} games", searched, played); });
    run.save_if_due();
  }

  std::vector<size_t> even_leaves() const {
    std::vector<size_t> leaves = graph_->leaves();
    std::erase_if(leaves, [&](size_t node) {
      return std::abs(graph_->appraisals()[node].value - 0.5) > settings_.margin;
    });
    return leaves;
  }

  std::string book_text(const std::vector<size_t>& leaves) const {
    std::string text =
        book_header(rules()) + fmt::format("# After each line, White's expected score by {}.\n",
                                           printable(settings_.player.description()));
    for (const size_t node : leaves) {
      text += fmt::format("{} # {:.1f}%\n", graph_->line_text(node),
                          100 * graph_->appraisals()[node].value);
    }
    return text;
  }

  BookSettings settings_;
  std::unique_ptr<PositionGraph> graph_;
  Json spare_appraisals_ = Json::array();
  Measurements measured_;
  std::vector<Measurements> shelved_;
};

}  // namespace

Kind book_kind() {
  return make_kind<Book, BookFindings>("book", "Which openings are best, and which are even?");
}

}  // namespace gipfel
