#pragma once

#include "arena/player_settings.h"
#include "stats/spsa.h"

namespace gipfel {

// One of a player's numeric settings, as SPSA moves it.
struct TunedSetting {
  std::string setting;
  double min = 0;
  double max = 0;
  double c_end = 0;
  double r_end = 0.002;

  void declare(Schema& schema);
};

// Maps between a player and the vector of its tuned settings.
class TunedPlayer {
 public:
  // Checks `tuned` against the player's declarations, and fills in what was left at 0. With none
  // listed, it lists every real-valued setting of the player's search.
  TunedPlayer(PlayerSettings player, std::vector<TunedSetting>& tuned);

  const std::vector<SpsaParameter>& parameters() const { return parameters_; }
  const std::vector<double>& start() const { return start_; }

  // Rounds the values as the settings hold them: to whole numbers, or to four digits.
  std::vector<double> rounded(std::vector<double> values) const;
  PlayerSettings with(const std::vector<double>& values) const;
  // Returns the tuned settings alone, for a player to extend.
  Value fragment(const std::vector<double>& values) const;

 private:
  PlayerSettings player_;
  std::vector<std::string> paths_;
  std::vector<SpsaParameter> parameters_;
  std::vector<double> start_;
};

}  // namespace gipfel
