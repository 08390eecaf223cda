#pragma once

#include "arena/player_settings.h"

// One model's games are a few favourite lines, so its rate is partly its habits. A panel of
// separately trained models shows how much.
namespace gipfel {

// The models that take turns to play for one of a study's players. A team is a panel, or else the
// one model that the user has named.
struct Team {
  std::string name;
  std::vector<PlayerSettings> members;  // Only their models matter.

  bool is_panel() const { return members.size() > 1; }
};

// Returns a player with no limits, which has loaded the model.
PlayerSettings player_of_model(const std::string& model);

// The setting `panel`.
class Panel {
 public:
  void declare(Schema& schema);
  void use_shipped() { load({kDefaultModel}); }
  const std::vector<PlayerSettings>& members() const { return members_; }

 private:
  void load(std::vector<std::string> sources);

  std::vector<std::string> sources_;
  std::vector<PlayerSettings> members_;
};

// Returns the multiples of the player's search at which a panel plays, from a half to two.
std::vector<double> search_factors(const PlayerSettings& player);
PlayerSettings with_search_times(PlayerSettings player, double factor);

// Which of a panel's players has a game.
struct PanelSeat {
  size_t model = 0;
  size_t strength = 0;
};

// A model plays this many games in a row, so that their leaves share batches and a cache.
inline constexpr int64_t kGamesInARow = 20;

inline PanelSeat seat_of_game(uint64_t game, size_t models, size_t strengths) {
  return {game / kGamesInARow % models, game % strengths};
}

}  // namespace gipfel
