#pragma once

#include "arena/openings.h"
#include "harness/experiment.h"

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

// What is played, and by whom. `balance` and `solve` share these.
struct StudySettings {
  int64_t seed = 1;
  Rules rules;
  std::vector<PlayerSettings> players;
  std::vector<PlayerSettings> black;  // none, or the one who meets each of the players
  double margin = 0.02;
  Openings openings;
  int opening_turns = 0;
  int varied_turns = kUsualVariedTurns;
  int sampled_turns = 0;
  int max_turns = 400;
  bool records = false;
  Value adapt = Value::map();

  std::vector<NamedRules> variants;  // Reading the settings fills these in.

  void declare_study(Schema& schema);
  void derive_defaults(const GivenKeys& given);

  std::vector<PlayerSettings> everyone() const;
  bool adapts() const { return !adapt.items.empty(); }
  // Whether the player's model is the one that is adapted.
  bool adapts(const PlayerSettings& player) const;
  // Returns the training that adapts the model to that variant. Its document is `adapt`.
  Kind adaptation(size_t variant) const;

  // These estimate one game of each of the players on one thread, and the adaptation to one
  // variant.
  double game_seconds() const;
  double adapting_seconds() const;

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

  int64_t most_games() const;
};

// Returns the player with half the search, or for `classic` one push less, if it can be weakened.
std::optional<PlayerSettings> weaker_player(PlayerSettings player);

}  // namespace gipfel
