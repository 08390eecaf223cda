#include "experiments/tune/tuned_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "harness/yaml/yaml.h"

namespace gipfel {

void TunedSetting::declare(Schema& schema) {
  constexpr Range kAny{-1e9, 1e9};
  schema.text("setting", setting,
              "Its path in the player, such as `puct.exploration`. The text alone can stand for "
              "this whole map.");
  schema.number("min", min, kAny,
                "The least value to try. With `max` at 0 too, the range is from a quarter of the "
                "start to four times it.");
  schema.number("max", max, kAny, "The greatest value to try.");
  schema.number("c_end", c_end, {0, 1e9},
                "How far to each side the last probes lie; 0 is a twentieth of the range.");
  schema.number("r_end", r_end, {1e-6, 1},
                "The last steps' size, as a share of `c_end` for each game won.");
  schema.shorthand("setting");
}

TunedPlayer::TunedPlayer(PlayerSettings player, std::vector<TunedSetting>& tuned)
    : player_(std::move(player)) {
  if (player_.type != PlayerType::kMcts) throw Error("only an mcts player can be tuned");
  const Schema schema(player_);
  const std::string search = player_.search == SearchType::kPuct ? "puct" : "gumbel";
  if (tuned.empty()) {
    for (const Setting& each : schema.at(search).fields->settings()) {
      const bool can_scale = each.type == Setting::Type::kReal && parse_real(each.write().text) > 0;
      if (can_scale) tuned.push_back({.setting = search + "." + each.key});
    }
  }
  for (TunedSetting& each : tuned) {
    each.setting = to_lower(each.setting);
    const Setting& declared = schema.at(each.setting);
    const bool integer = declared.type == Setting::Type::kInteger;
    if ((!integer && declared.type != Setting::Type::kReal) ||
        (each.setting != "simulations" && !each.setting.starts_with(search + "."))) {
      throw Error("{} is not a number that this player's search uses", each.setting);
    }
    if (std::ranges::count(paths_, each.setting) > 0)
      throw Error("{} is listed twice", each.setting);
    const double start = parse_real(declared.write().text);
    if (each.min == 0 && each.max == 0) {
      each.min = std::max(declared.range.min, start / 4);
      each.max = std::min(declared.range.max, start * 4);
    }
    if (each.setting == "simulations") each.min = std::max(each.min, 1.0);  // 0 is no limit.
    if (integer) each.min = std::ceil(each.min);
    if (integer) each.max = std::floor(each.max);
    if (each.min >= each.max || each.min < declared.range.min || each.max > declared.range.max) {
      throw Error("{} needs a min below its max, both within {}", each.setting, declared.accepts);
    }
    if (start < each.min || start > each.max)
      throw Error("{} starts at {:g}, outside its min and max", each.setting, start);
    if (each.c_end == 0) each.c_end = std::max((each.max - each.min) / 20, integer ? 0.5 : 0);
    paths_.push_back(each.setting);
    parameters_.push_back({each.min, each.max, each.c_end, each.r_end, integer});
    start_.push_back(start);
  }
}

std::vector<double> TunedPlayer::rounded(std::vector<double> values) const {
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = parameters_[i].integer ? std::round(values[i])
                                       : parse_real(fmt::format("{:.4g}", values[i]));
  }
  return values;
}

PlayerSettings TunedPlayer::with(const std::vector<double>& values) const {
  PlayerSettings player = player_;
  const Schema schema(player);
  for (size_t i = 0; i < paths_.size(); ++i)
    schema.at(paths_[i]).read(Value::scalar(real_text(values[i])));
  return player;
}

Value TunedPlayer::fragment(const std::vector<double>& values) const {
  Value map = Value::map();
  if (player_.search == SearchType::kGumbel) map.set("search", Value::scalar("gumbel"));
  for (size_t i = 0; i < paths_.size(); ++i)
    assign(map, paths_[i], Value::scalar(real_text(values[i])));
  return map;
}

}  // namespace gipfel
