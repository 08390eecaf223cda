#include "experiments/balance/panel.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/resources.h"
#include "base/text.h"
#include "models/any_model.h"

namespace gipfel {
namespace {

constexpr size_t kFewestModels = 3;
constexpr size_t kMostModels = 64;

std::vector<std::string> models_in(const std::string& source) {
  const Path folder = is_default_model(source) ? resource_folder() / "panel" : Path(source);
  std::error_code ignored;
  const bool is_one_model = !is_directory(folder, ignored) || exists(folder / kModelFile, ignored);
  if (is_one_model && !is_default_model(source)) return {source};
  const std::vector<Path> files = files_in(folder, ".safetensors");
  if (files.empty()) throw Error("{}: it holds no .safetensors file", printable(folder.string()));
  return {files.begin(), files.end()};
}

}  // namespace

PlayerSettings player_of_model(const std::string& model) {
  PlayerSettings player;
  player.model = model;
  player.load_network();
  return player;
}

void Panel::declare(Schema& schema) {
  Schema list;
  list.texts("panel", sources_, "");
  const Setting& sources = list.at("panel");
  schema.custom(
      "panel", sources.accepts,
      "The [models that play](balance.md#the-panel) for each `mcts` player that names no model or "
      "level: 3 to 64, as files, run folders or folders of files. `default` is the shipped six, "
      "which play if this is left out.",
      [this, read = sources.read](const Value& value) {
        read(value);
        load(sources_);
      },
      sources.write);
}

void Panel::load(std::vector<std::string> sources) {
  sources_ = std::move(sources);
  std::vector<std::string> models;
  for (const std::string& source : sources_)
    std::ranges::copy(models_in(source), std::back_inserter(models));
  if (!models.empty() && (models.size() < kFewestModels || models.size() > kMostModels)) {
    throw Error(
        "a panel has {} to {} models, and this has {}; to study one, give it as a player's `model`",
        kFewestModels, kMostModels, models.size());
  }
  members_.clear();
  std::set<uint32_t> checksums;
  for (const std::string& model : models) {
    members_.push_back(player_of_model(model));
    if (!checksums.insert(network_checksum(model)).second)
      throw Error("{} is in the panel twice, or is a copy of another of its models",
                  printable(model));
  }
}

std::vector<double> search_factors(const PlayerSettings& player) {
  constexpr double kRoot = std::numbers::sqrt2;
  std::vector<double> factors{0.5, 1 / kRoot, 1, kRoot, 2};
  if (player.is_timed()) return factors;
  // A few simulations round to fewer than five different numbers.
  for (double& factor : factors) {
    factor = static_cast<double>(with_search_times(player, factor).simulations) /
             static_cast<double>(player.simulations);
  }
  factors.erase(std::ranges::unique(factors).begin(), factors.end());
  return factors;
}

PlayerSettings with_search_times(PlayerSettings player, double factor) {
  player.simulations = std::llround(static_cast<double>(player.simulations) * factor);
  player.seconds *= factor;
  player.clock = {player.clock.remaining * factor, player.clock.increment * factor};
  return player;
}

}  // namespace gipfel
