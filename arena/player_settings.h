#pragma once

#include "base/settings.h"
#include "models/default_model.h"
#include "models/inference.h"
#include "search/mcts/gumbel.h"
#include "search/registry/searchers.h"
#include "selfplay/game_runner.h"

namespace gipfel {

class AnyModel;

// Each searcher's type is its index in Searchers, and needs no name here. The other types follow.
enum class PlayerType : uint8_t {
  kMcts = Searchers::index_of("mcts"),
  kClassic = Searchers::index_of("classic"),
  kRandom = Searchers::kInfo.size(),
  kUgi,
  kBot,
};
enum class SearchType : uint8_t { kPuct, kGumbel };

// A player as YAML describes it. Reading fills in the limits that were left at 0, and checks the
// model's file.
struct PlayerSettings : SearchLimits {
  PlayerType type = PlayerType::kMcts;
  std::string name;
  GameClock clock;

  std::string model = kDefaultModel;
  // Reading loads the model, so a file that is written again changes no player.
  std::shared_ptr<const AnyModel> network;
  std::optional<std::vector<std::string>> learned_rules;  // of that model; reading fills it in
  bool sees_potentials = true;                            // likewise
  bool has_model_file = true;  // Another rank is sent the weights instead.
  bool uses_panel = false;     // A study's panel plays for it, and it then has no key `model`.
  Inference inference = Inference::kAuto;
  Device device = Device::kAuto;
  SearchType search = SearchType::kPuct;
  Searchers searchers;
  GumbelSettings gumbel{.noise = 0, .value = {}};

  std::vector<std::string> command;
  Path program;  // where the command's first word is; reading fills it in
  Value options = Value::map();
  double timeout = 60;

  std::string bot;  // the name of a NamedBot

  static PlayerSettings classic(int depth);
  void declare(Schema& schema);
  // Declares the key `bot`, which also sets the type.
  void declare_bot(Schema& schema, std::string_view help);

  // Loads `model` into `network`, and notes what it has learned and can see.
  void load_network();

  bool is_searcher() const { return type < PlayerType::kRandom; }
  bool uses_network() const { return is_searcher() && searcher_info().uses_network; }
  // The player must be a searcher.
  std::unique_ptr<Searcher> make_searcher() const {
    return searchers.make(static_cast<size_t>(type));
  }
  bool is_timed() const { return seconds > 0 || clock.remaining > 0; }
  // Returns the player's name, or one made from its settings, such as `default at 16`. Stored
  // results use this.
  std::string label() const;
  // Returns a longer label for a reader, such as `shipped model (16 simulations)`.
  std::string description() const;

 private:
  const SearcherInfo& searcher_info() const { return Searchers::kInfo[static_cast<size_t>(type)]; }
  bool has_key(const std::string& key) const;
  void complete();
};

inline constexpr auto kAcceptsPlayer = "a [player](#a-player)";

// Declares a player who may be left out, or given as `{}`. `player` is then empty.
void declare_optional_player(Schema& schema, std::string_view key,
                             std::vector<PlayerSettings>& player, std::string_view help);

// Returns the players' labels, numbered where two would be the same.
std::vector<std::string> distinct_labels(
    const std::vector<PlayerSettings>& players,
    const std::function<std::string(const PlayerSettings&)>& text = &PlayerSettings::label);
inline std::vector<std::string> distinct_descriptions(const std::vector<PlayerSettings>& players) {
  return distinct_labels(players, &PlayerSettings::description);
}

}  // namespace gipfel
