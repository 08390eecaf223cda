#include "experiments/match/match.h"

#include <fmt/format.h>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "harness/run.h"
#include "stats/sprt.h"

namespace gipfel {
namespace {

struct SprtSettings {
  SprtBounds bounds{0, 0, 0.05, 0.05};

  bool is_on() const { return bounds.elo0 != 0 || bounds.elo1 != 0; }

  void declare(Schema& schema) {
    schema.number("elo0", bounds.elo0, {-400, 400},
                  "H0: the first player is this much better, in normalised Elo.");
    schema.number("elo1", bounds.elo1, {-400, 400},
                  "H1: the first player is this much better. With both at 0 there is no test.");
    schema.number("alpha", bounds.alpha, {1e-6, 0.4}, "The chance of accepting H1 when H0 holds.");
    schema.number("beta", bounds.beta, {1e-6, 0.4}, "The chance of accepting H0 when H1 holds.");
    schema.check([this] {
      if (bounds.elo1 <= bounds.elo0 && is_on()) throw Error("elo1 must be above elo0");
    });
  }
};

struct MatchState {
  uint64_t played = 0;  // pairs, those with faults included
  Tally tally;
  std::vector<EngineFault> faults;
};
GIPFEL_JSON(MatchState, played, tally, faults)

class Match : public Experiment {
 public:
  void declare(Schema& schema) override {
    pairs_.declare(schema);
    schema.sections("players", players_, "The two players. Results are given for the first.");
    declare_paired_games(schema, "games", games_,
                         "How many games; a sequential test may stop sooner.");
    schema.section("sprt", sprt_,
                   "A sequential test, which stops the match once it has an answer.");
    declare_checkpoint_every(schema, checkpoint_seconds);
    schema.check([this] {
      if (players_.size() != 2) throw Error("a match needs two players, not {}", players_.size());
      names_ = distinct_descriptions(players_);
    });
  }

  bool may_change(const std::string& path) const override {
    return path == "games" || path == "max_faults" || path.ends_with(".timeout");
  }

  void derive_defaults(const GivenKeys& given, int /*threads*/) override {
    pairs_.derive_defaults(given);
  }

  Plan plan(int threads) const override {
    const double game = estimated_game_seconds(players_[0]) + estimated_game_seconds(players_[1]);
    return {fmt::format("{}{} games of {} against {}.",
                        sprt_.is_on() ? "A sequential test of at most " : "", games_, names_[0],
                        names_[1]),
            game * static_cast<double>(games_) / threads};
  }

  std::vector<PlayerSettings> players() const override { return players_; }
  void restore(const Json& saved) override {
    pairs_.openings.check_unchanged(saved.at("openings"));
    saved.get_to(state_);
  }
  Json state(Run& /*run*/) override {
    Json saved = state_;
    saved["openings"] = pairs_.openings.checksum();
    return saved;
  }

  void check(Run& run) override {
    check_players(run, players_, pairs_.rules, state_.tally.games() > 0);
  }

  std::optional<SpentLimit> spent_limit() const override {
    if (verdict() != SprtVerdict::kUndecided) return SpentLimit{"sprt", "the test has its verdict"};
    return limit_if(is_over(), "games", games_);
  }

  void work(Run& run) override {
    // A sequential test may well end before its openings do.
    if (!sprt_.is_on()) pairs_.warn_of_few_openings(run, games_ / 2);
    GameLog log(run, pairs_.max_faults, state_.faults);
    const auto labels = distinct_labels(players_);
    const auto finish = [&](const PlayedPair& pair) {
      ++state_.played;
      state_.tally.add(pair);
      log.add(pair, {labels[0], labels[1]});
      if (is_logged(state_.played, 200) || is_over()) log_metrics(run);
      run.show_progress(2 * static_cast<double>(state_.played) / static_cast<double>(games_),
                        [&] { return status(); });
      run.save_if_due();
      return !is_over() && !log.has_too_many_faults();
    };
    if (!is_over()) {
      note_provenance_after(run, players_, 2 * state_.played);
      run_pairs(run, pairs_, make_contenders(run, players_), {state_.played, games_ / 2, finish});
    }
    if (sprt_.is_on()) pairs_.warn_of_few_openings(run, state_.played);
    warn_of_repeats(run, state_.tally.games(), state_.tally.counted_games());
    for (const size_t i : {0, 1})
      warn_of_overrun(run, players_[i], state_.tally.seconds_per_turn(i));
    log.fail_if_too_many_faults();
  }

  std::shared_ptr<Findings> findings(const Run& /*run*/) const override {
    const auto found = std::make_shared<MatchFindings>();
    found->describe(players_);
    const auto labels = distinct_labels(players_);
    found->result = {{labels[0], labels[1]}, state_.tally.result(), {}, state_.faults};
    if (sprt_.is_on()) {
      const SprtVerdict given = overrun_text().empty() ? verdict() : SprtVerdict::kUndecided;
      found->result.sprt =
          SprtResult{llr(), sprt_lower(sprt_.bounds), sprt_upper(sprt_.bounds),
                     std::array{"undecided", "H0", "H1"}[static_cast<size_t>(given)]};
    }
    const auto seconds = found->timing.seconds_per_turn = {state_.tally.seconds_per_turn(0),
                                                           state_.tally.seconds_per_turn(1)};
    found->answer = state_.tally.games() == 0
                        ? "No game has been scored."
                        : fmt::format("{} {} {}: it scores {}, {}.{}", names_[0], conclusion(),
                                      names_[1], state_.tally.score_text(),
                                      elo_text(found->result.match.elo), overrun_text());
    found->advice = fmt::format("Time a turn: {:.3g} ms for {}, {:.3g} ms for {}.",
                                1000 * seconds[0], names_[0], 1000 * seconds[1], names_[1]);
    mention_game_log(state_.faults, *found);
    return found;
  }

 private:
  double llr() const {
    return log_likelihood_ratio(state_.tally.pairs, sprt_.bounds.elo0, sprt_.bounds.elo1);
  }
  SprtVerdict verdict() const {
    return sprt_.is_on() ? sprt_verdict(llr(), sprt_.bounds) : SprtVerdict::kUndecided;
  }
  bool is_over() const {
    return 2 * state_.played >= games_ || verdict() != SprtVerdict::kUndecided;
  }
  std::string status() const {
    return state_.tally.score_text() + (sprt_.is_on() ? fmt::format(" | LLR {:.2f}", llr()) : "");
  }

  void log_metrics(Run& run) const {
    Json fields{{"games", state_.tally.games()},
                {"seconds", run.seconds()},
                {"score", score_estimate(state_.tally.pairs)},
                {"elo", elo_estimate(state_.tally.pairs)}};
    if (sprt_.is_on()) fields["llr"] = llr();
    run.log_metrics("match", state_.tally.games(), fields);
  }

  // Says which players overran their time, which spoils the verdict. It is empty if none did.
  std::string overrun_text() const {
    std::string text;
    for (const size_t i : {0, 1}) {
      if (!overruns(players_[i], state_.tally.seconds_per_turn(i))) continue;
      text +=
          fmt::format(" {} took {:.3g} ms a turn, where it had {}.", names_[i],
                      1000 * state_.tally.seconds_per_turn(i), duration_text(players_[i].seconds));
    }
    return text;
  }

  std::string conclusion() const {
    if (!overrun_text().empty()) return "gets no verdict against";
    if (verdict() == SprtVerdict::kAcceptedH1) return "passes the sequential test against";
    if (verdict() == SprtVerdict::kAcceptedH0) return "fails the sequential test against";
    if (sprt_.is_on()) return "has no verdict yet in the sequential test against";
    // The interval in Elo is used since, after a clean sweep, it is wider than the score's.
    const Estimate elo = elo_estimate(state_.tally.pairs);
    if (elo.low > 0) return "is stronger than";
    return elo.high < 0 ? "is weaker than" : "shows no difference from";
  }

  PairSettings pairs_;
  std::vector<PlayerSettings> players_{PlayerSettings::classic(3), PlayerSettings::classic(2)};
  uint64_t games_ = 200;
  SprtSettings sprt_;

  std::vector<std::string> names_;
  MatchState state_;
};

}  // namespace

Kind match_kind() {
  return make_kind<Match, MatchFindings>("match", "Is one player better than another?");
}

}  // namespace gipfel
