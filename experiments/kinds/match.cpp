#include <fmt/format.h>

#include "experiments/experiment.h"
#include "experiments/play/contenders.h"
#include "experiments/play/game_log.h"
#include "experiments/play/outside_engines.h"
#include "experiments/play/time_estimates.h"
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
                  "H1, likewise. With both at 0 there is no test.");
    schema.number("alpha", bounds.alpha, {1e-6, 0.4}, "The chance of accepting H1 when H0 holds.");
    schema.number("beta", bounds.beta, {1e-6, 0.4}, "The chance of accepting H0 when H1 holds.");
    schema.check([this] {
      if (bounds.elo1 <= bounds.elo0 && is_on()) throw Error("elo1 must be above elo0");
    });
  }
};

class Match : public Experiment {
 public:
  void declare(Schema& schema) override {
    pairs_.declare(schema);
    schema.sections("players", players_, "The two players. Results are the first one's.");
    declare_paired_games(schema, "games", games_, "How many; with a sequential test, the most.");
    schema.section("sprt", sprt_,
                   "A sequential test, which stops the match once it has an answer.");
    declare_checkpoint_every(schema, checkpoint_seconds);
    schema.check([this] {
      if (players_.size() != 2) throw Error("a match needs two players, not {}", players_.size());
    });
  }

  bool may_change(const std::string& path) const override {
    return path == "games" || path == "max_faults" || path.ends_with(".timeout");
  }

  Plan plan() const override {
    const auto names = distinct_labels(players_);
    const double game = estimated_game_seconds(players_[0]) + estimated_game_seconds(players_[1]);
    return {fmt::format("{}{} games of {} against {}.",
                        sprt_.is_on() ? "A sequential test of at most " : "", games_, names[0],
                        names[1]),
            game * static_cast<double>(games_) / playing_threads()};
  }

  Findings perform(Run& run) override {
    names_ = distinct_labels(players_);
    checksum_ = models_checksum(players_);
    warn_of_unlearned_rules(run, players_, pairs_.rules);
    GameLog log(run, pairs_.max_faults);
    run.resume([&](const Json& state) {
      check_models_unchanged(state.at("models"), checksum_);
      state.at("played").get_to(played_);
      state.at("tally").get_to(tally_);
      log.restore(state.at("faults"));
    });
    check_outside_engines(run, players_, pairs_.rules, tally_.games() > 0);
    const auto save = [&] {
      run.save(
          {{"models", checksum_}, {"played", played_}, {"tally", tally_}, {"faults", log.faults()}},
          findings(run, log));
    };
    const std::array contenders{make_contender(players_[0], run.stop),
                                make_contender(players_[1], run.stop)};
    const Pace pace(share_done());
    const auto finish = [&](const PlayedPair& pair) {
      ++played_;
      tally_.add(pair);
      log.add(pair, {names_[0], names_[1]});
      if (is_logged(played_, 200) || is_over()) log_metrics(run);
      if (run.console.wants_progress())
        run.console.progress(share_done(), pace.seconds_left(share_done()), status());
      if (run.is_save_due()) save();
      return !is_over() && !log.has_too_many_faults();
    };
    if (!is_over()) {
      run.note_provenance(provenance_of(players_), fmt::format("after game {}", 2 * played_));
      run_pairs(pairs_,
                {played_, games_ / 2 - played_, games_in_flight_for(contenders),
                 [&](uint64_t index) { return Seating{{&contenders[0], &contenders[1]}, index}; },
                 finish, [&] { return run.stop.load(); }});
    }
    warn_of_repeats(run, tally_.games(), tally_.counted_games());
    for (const size_t i : {0, 1}) warn_of_overrun(run, players_[i], tally_.seconds_per_turn(i));
    save();
    log.fail_if_too_many_faults();
    return findings(run, log);
  }

 private:
  double llr() const {
    return log_likelihood_ratio(tally_.pairs, sprt_.bounds.elo0, sprt_.bounds.elo1);
  }
  SprtVerdict verdict() const {
    return sprt_.is_on() ? sprt_verdict(llr(), sprt_.bounds) : SprtVerdict::kUndecided;
  }
  bool is_over() const { return 2 * played_ >= games_ || verdict() != SprtVerdict::kUndecided; }
  double share_done() const {
    return 2 * static_cast<double>(played_) / static_cast<double>(games_);
  }

  std::string status() const {
    return tally_.score_text() + (sprt_.is_on() ? fmt::format(" | LLR {:.2f}", llr()) : "");
  }

  void log_metrics(Run& run) const {
    Json fields{{"games", tally_.games()},
                {"seconds", run.seconds()},
                {"score", score_estimate(tally_.pairs)},
                {"elo", elo_estimate(tally_.pairs)}};
    if (sprt_.is_on()) fields["llr"] = llr();
    run.folder.log_metrics("match", tally_.games(), fields);
  }

  // Why the games do not answer the question that was asked; empty if they do.
  std::string overrun_text() const {
    std::string text;
    for (const size_t i : {0, 1}) {
      if (!overruns(players_[i], tally_.seconds_per_turn(i))) continue;
      text += fmt::format(" {} took {:.3g} ms a turn, where it had {}.", names_[i],
                          1000 * tally_.seconds_per_turn(i), duration_text(players_[i].seconds));
    }
    return text;
  }

  std::string conclusion() const {
    if (!overrun_text().empty()) return "gets no verdict against";
    if (verdict() == SprtVerdict::kAcceptedH1) return "passes the sequential test against";
    if (verdict() == SprtVerdict::kAcceptedH0) return "fails the sequential test against";
    if (sprt_.is_on()) return "has no verdict yet in the sequential test against";
    // After a clean sweep, this is the wider of the two intervals.
    const Estimate elo = elo_estimate(tally_.pairs);
    if (elo.low > 0) return "is stronger than";
    return elo.high < 0 ? "is weaker than" : "cannot be told apart from";
  }

  Findings findings(const Run& run, const GameLog& log) const {
    Findings found;
    found.answer = tally_.games() == 0 ? "No game has been scored."
                                       : fmt::format("{} {} {}: it scores {}, {}.{}", names_[0],
                                                     conclusion(), names_[1], tally_.score_text(),
                                                     tally_.elo_text(), overrun_text());
    found.result = {{"players", names_}};
    found.result.update(tally_.result());
    if (sprt_.is_on()) {
      const SprtVerdict given = overrun_text().empty() ? verdict() : SprtVerdict::kUndecided;
      found.result["sprt"] = {
          {"llr", llr()},
          {"lower", sprt_lower(sprt_.bounds)},
          {"upper", sprt_upper(sprt_.bounds)},
          {"verdict", std::array{"undecided", "H0", "H1"}[static_cast<size_t>(given)]}};
    }
    found.timing = {{"seconds", run.seconds()},
                    {"seconds_per_turn", {tally_.seconds_per_turn(0), tally_.seconds_per_turn(1)}}};
    found.advice = fmt::format("Time a turn: {:.3g} ms for {}, {:.3g} ms for {}.",
                               1000 * tally_.seconds_per_turn(0), names_[0],
                               1000 * tally_.seconds_per_turn(1), names_[1]);
    log.report_in(found);
    return found;
  }

  PairSettings pairs_;
  std::vector<PlayerSettings> players_{PlayerSettings::classic(3), PlayerSettings::classic(2)};
  uint64_t games_ = 200;
  SprtSettings sprt_;

  std::vector<std::string> names_;
  uint32_t checksum_ = 0;
  uint64_t played_ = 0;  // pairs, those with faults included
  Tally tally_;
};

}  // namespace

Kind match_kind() {
  return {"match", "Is one player better than another?", make_experiment<Match>};
}

}  // namespace gipfel
