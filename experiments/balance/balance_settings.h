#pragma once

#include "runs/experiment.h"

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

struct BalanceSettings {
  int64_t seed = 1;
  Rules rules;
  std::vector<PlayerSettings> players;
  std::vector<PlayerSettings> black;  // none, or the one who meets each of the players
  int64_t games = 0;
  double precision = 0;
  int opening_turns = 0;
  int sampled_turns = 30;  // With 8, a third of the shipped model's games repeat.
  int max_turns = 400;
  bool records = false;
  SkillSettings skill;
  Value adapt = Value::map();

  // Reading the settings fills these in.
  std::vector<NamedRules> variants;
  int64_t most_games = 0;

  void declare(Schema& schema);

  bool adapts() const { return !adapt.items.empty(); }
  // Whether the player's model is the one that is adapted.
  bool adapts(const PlayerSettings& player) const;
  // The training that adapts it to that variant, with `adapt` as its document.
  Kind adaptation(size_t variant) const;

 private:
  void complete();

  Value listed_ = Value::list();
  Value grid_ = Value::map();
};

// The same player with half the search, or for `classic` one push less, if there is such a one.
std::optional<PlayerSettings> weaker_player(PlayerSettings player);

}  // namespace gipfel
