#pragma once

#include "arena/openings.h"
#include "experiments/balance/panel.h"
#include "harness/experiment.h"
#include "training/train_settings.h"

namespace gipfel {

struct NamedRules {
  std::string name;
  Rules rules;
};

struct SkillSettings {
  int doublings = 3;
  int64_t games = 100;

  void declare(Schema& schema);
};

struct CompetenceSettings {
  int64_t games = 120;
  int64_t positions = 3'000'000;

  void declare(Schema& schema);
};

// What is played, and by whom. `balance` and `solve` share these.
struct StudySettings {
  int64_t seed = 1;
  Rules rules;
  std::vector<PlayerSettings> players;
  std::vector<PlayerSettings> black;  // none, or the one who meets each of the players
  Panel panel;
  CompetenceSettings competence;
  double margin = 0.02;
  Openings openings;
  int opening_turns = 0;
  int varied_turns = kUsualVariedTurns;
  int sampled_turns = 0;
  int max_turns = 400;
  bool records = false;
  Value adapt = Value::map();

  // Reading the settings fills these in. A balance study has at most one team from its panel.
  std::vector<NamedRules> variants;
  std::vector<Team> panels;

  void declare_study(Schema& schema);
  void derive_defaults(const GivenKeys& given);

  std::vector<PlayerSettings> everyone() const;
  // Returns everyone, with the panels' models in place of the players that they stand for.
  std::vector<PlayerSettings> every_model() const;
  // Returns the player's description, which says if it is adapted or plays at several strengths.
  std::string description_of(const PlayerSettings& player) const;

  bool adapts() const { return !adapt.items.empty(); }
  // Whether `adapt` applies to the player's model, or to the team's models.
  bool adapts(const PlayerSettings& player) const;
  bool adapts(const Team& team) const;
  // Returns the defaults of a training run that adapts a model to that variant.
  TrainSettings adaptation(size_t variant) const;

  // Estimates one game of that player on one thread.
  double game_seconds(const PlayerSettings& player) const;

 private:
  void list_variants();
  void check_adaptation() const;
  void complete();

  Value listed_ = Value::list();
  Value grid_ = Value::map();
};

struct BalanceSettings : StudySettings {
  int64_t games = 0;
  double precision = 0;
  SkillSettings skill;

  void declare(Schema& schema);

  // `models` is 1, unless a panel plays the row.
  int64_t most_games(size_t models) const;
};

// Returns the player with half the search, or for `classic` one push less, if it can be weakened.
std::optional<PlayerSettings> weaker_player(PlayerSettings player);

}  // namespace gipfel
