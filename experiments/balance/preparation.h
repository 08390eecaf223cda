#pragma once

#include "experiments/balance/competence.h"
#include "harness/parts.h"

namespace gipfel {

// Readies one team for one variant. With `adapt`, each model trains once, and is then checked.
// Without it, a panel is checked first, and trains in stages of doubling length, with a check after
// each, until it passes or `competence.positions` is spent. New rules get at least one stage.
class Preparation {
 public:
  // `settings` must outlive this. `folder` is the study's.
  Preparation(const StudySettings& settings, size_t variant, Team team, Path folder);

  const Team& team() const { return team_; }
  // Returns the models that play the variant, once complete() has ended.
  std::vector<std::string> models() const;
  // Returns nothing until the last check is made, or if the team needs none.
  IfAny<Competence> result() const;
  // Returns whether the models neither know the variant's rules nor are checked on them.
  bool is_untested() const;
  // Returns whether `adapt` trains the team.
  bool is_given() const { return settings_.adapts(team_); }
  bool is_adapted() const { return is_trained_at(last_stage()); }

  // Throws if the variant has potentials, and a model that `adapt` will not train has no inputs for
  // them.
  void check_sees_rules() const;
  // Throws if an adapted model has changed since the run's games began, or if the adaptation that
  // `adapt` asks for would be refused. The latter is tried only if `tries_training` is set.
  void check(Run& run, bool has_games, bool tries_training) const;
  // Trains and checks until the team is ready or the run is stopped. It can be called again.
  void complete(Run& run);

  // Estimates the processor time if every check passes, and what the rest of the budget would add.
  std::pair<double, double> seconds() const;
  // Preparations with the same key have the same estimate.
  std::string cost_key() const { return fmt::format("{} {}", team_.name, knows_rules()); }

  std::vector<CompetenceCheck> checks;  // The study saves these.

 private:
  bool is_checked() const;
  bool knows_rules() const;
  bool measures_rate_at(size_t stage) const;
  bool measures_search() const;
  bool is_done() const;
  int64_t stage_positions(size_t stage) const;
  size_t last_stage() const { return std::max<size_t>(checks.size(), 1) - 1; }
  bool is_trained_at(size_t stage) const { return is_given() || stage > 0; }
  Path folder_at(size_t stage, size_t member) const;
  std::vector<std::string> models_at(size_t stage) const;
  Part training(size_t stage, size_t member) const;
  void train(Run& run, size_t stage) const;
  void make_next_check(Run& run);
  void expect_same_models(Run& run) const;
  void free_disk() const;
  std::string remedy() const;

  const StudySettings& settings_;
  size_t variant_;
  Team team_;
  Path folder_;
};

}  // namespace gipfel
