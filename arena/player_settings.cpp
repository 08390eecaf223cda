#include "arena/player_settings.h"

#include <unistd.h>

#include <algorithm>

#include "arena/bot.h"
#include "base/text.h"
#include "models/any_model.h"
#include "models/default_model.h"
#include "models/outside/named_function.h"
#include "search/classic/classic.h"

namespace gipfel {
namespace {

constexpr int kUsualDepth = 4;
constexpr int kUsualSimulations = 400;

std::vector<std::string> type_names() {
  std::vector<std::string> names = Searchers::names();
  names.insert(names.end(), {"random", "ugi", "bot"});
  return names;
}

// Returns an empty path if no program of that name can be run.
Path find_program(const std::string& name) {
  const auto runnable = [](const Path& path) {
    return access(path.c_str(), X_OK) == 0 && is_regular_file(path) ? path : Path();
  };
  if (name.find('/') != std::string::npos) return runnable(name);
  const char* const folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "/bin:/usr/bin", ':')) {
    if (Path path = runnable(Path(folder) / name); !path.empty()) return path;
  }
  return {};
}

// A run's model goes by the run's name.
std::string model_name(const std::string& model) {
  if (model.starts_with(kFunctionPrefix)) return model.substr(kFunctionPrefix.size());
  const Path path = model_path(model);
  const bool by_folder = path.filename() == kModelFile && path.has_parent_path();
  return (by_folder ? path.parent_path().filename() : path.stem()).string();
}

}  // namespace

PlayerSettings PlayerSettings::classic(int depth) {
  PlayerSettings settings;
  settings.type = PlayerType::kClassic;
  settings.depth = depth;
  return settings;
}

void PlayerSettings::declare(Schema& schema) {
  schema.choice("type", type, type_names(),
                "What plays. The word alone can stand for the whole player.");
  schema.text("name", name, "Its name in results; if empty, one is made from its settings.");
  schema.number("depth", depth, {0, 1000},
                "`classic`: pushes to look ahead, 1 to 12; 0 means 4. `ugi`: `go depth`.");
  schema.number("simulations", simulations, {0, 1e9},
                "`mcts`: simulations a turn; with no time either, 400. `ugi`: `go nodes`.");
  schema.duration("time", seconds, {0, 3600}, "`mcts` with PUCT, and `ugi`: the time for a turn.");
  schema.duration("clock", clock.remaining, {0, 86400},
                  "`mcts` with PUCT: the time for a whole game.");
  schema.duration("increment", clock.increment, {0, 3600}, "Added to that clock after each turn.");
  schema.number("level", level, {1, kFullStrength},
                "`mcts` with PUCT: below 10, a weaker level of play.");
  declare_elo(schema, elo);
  schema.text(
      "model", model,
      "`mcts`: a model file, a run folder, an [ONNX file](export.md#any-network-as-a-player), "
      "or `default` for the one that ships.");
  declare_inference(schema, inference);
  declare_device(schema, device);
  schema.choice("search", search, {"puct", "gumbel"}, "`mcts`: which search.");
  searchers.declare_sections(schema);
  schema.section("gumbel", gumbel, "The settings of Gumbel search.");
  schema.texts("command", command, "`ugi`: the program and its arguments. No shell reads them.");
  schema.custom(
      "options", "a map", "`ugi`: options to set, by name.",
      [this](const Value& value) {
        if (!value.is_map() || !std::ranges::all_of(value.items, &Value::is_scalar)) {
          throw Error("expected a map from names to values");
        }
        options = value;
      },
      [this] { return options; });
  schema.duration("timeout", timeout, {0.01, 86400},
                  "`ugi`: a longer wait for a reply, beyond `time`, is a hang.");
  declare_bot(schema, "`bot`: a [Python function](python.md#any-function-as-a-player).");
  schema.shorthand("type");
  schema.restrict([this](const std::string& key) { return has_key(key); },
                  [this] {
                    const auto* const with =
                        search == SearchType::kPuct ? " with search: puct" : " with search: gumbel";
                    return fmt::format("a player of type {}{}",
                                       type_names()[static_cast<size_t>(type)],
                                       type == PlayerType::kMcts ? with : "");
                  });
  schema.check([this] { complete(); });
}

void PlayerSettings::declare_bot(Schema& schema, std::string_view help) {
  const auto read = [this](const Value& value) {
    bot = scalar_text(value);
    if (!bot.empty() && type == PlayerType::kMcts) type = PlayerType::kBot;
  };
  schema.custom("bot", "a function", help, read, [this] { return Value::scalar(bot); });
}

bool PlayerSettings::has_key(const std::string& key) const {
  const auto among = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, key) > 0;
  };
  if (among({"type", "name"})) return true;
  if (type == PlayerType::kUgi)
    return among({"depth", "simulations", "time", "command", "options", "timeout"});
  if (type == PlayerType::kBot) return key == "bot";
  if (!is_searcher()) return false;
  if (key == "model") return uses_network() && !uses_panel;
  if (uses_network() && among({"inference", "device"})) return true;
  if (type == PlayerType::kMcts) {
    if (key == "search") return true;
    if (search == SearchType::kGumbel) return among({"simulations", "gumbel"});
  }
  return key == searcher_info().settings_key ||
         std::ranges::count(split_words(searcher_info().limit_keys), key) > 0;
}

void PlayerSettings::load_network() {
  network = std::make_shared<AnyModel>(model);
  learned_rules = network->rules();
  sees_potentials = network->has_potentials();
}

void PlayerSettings::complete() {
  if (type == PlayerType::kClassic) {
    if (depth == 0) depth = kUsualDepth;
    if (depth > kMaxClassicDepth) throw Error("classic's depth is at most {}", kMaxClassicDepth);
  } else if (is_searcher()) {
    if (clock.increment > 0 && clock.remaining == 0) throw Error("an increment needs a clock");
    if (simulations == 0 && depth == 0 && !is_timed() && level == kFullStrength && elo == 0)
      simulations = kUsualSimulations;
    if (!uses_network() || !has_model_file) return;
    load_network();
    network->check(inference, device);
  } else if (type == PlayerType::kUgi) {
    if (command.empty()) throw Error("a ugi player needs a command, such as [./engine, --flag]");
    program = find_program(command.front());
    if (program.empty()) throw Error("there is no program {} to run", in_quotes(command.front()));
    if (depth == 0 && simulations == 0 && seconds == 0)
      throw Error("a ugi player needs depth, simulations or time");
  } else if (type == PlayerType::kBot) {
    if (!bot.starts_with(kFunctionPrefix))
      throw Error("a bot is a Python function, given as `bot` to one of the package's calls");
    if (!is_default_model(model)) throw Error("a bot plays in place of a model; give only one");
    NamedBot::find(bot);
  }
}

std::string PlayerSettings::label() const {
  if (!name.empty()) return name;
  std::string text = type_names()[static_cast<size_t>(type)];
  if (uses_network()) text = (type == PlayerType::kMcts ? "" : text + " ") + model_name(model);
  if (uses_panel) text = "panel";
  if (type == PlayerType::kUgi) text = Path(command.front()).filename().string();
  if (type == PlayerType::kBot) text = model_name(bot);
  if (depth > 0) text += fmt::format(" depth {}", depth);
  if (simulations > 0) text += fmt::format(" at {}", simulations);
  if (seconds > 0) text += " at " + duration_text(seconds);
  if (clock.remaining > 0)
    text +=
        fmt::format(" at {}+{}", duration_text(clock.remaining), duration_text(clock.increment));
  if (const auto strength = strength_text(level, elo); !strength.empty()) text += " " + strength;
  return text;
}

std::string PlayerSettings::description() const {
  if (!name.empty() || type != PlayerType::kMcts) return label();
  std::vector<std::string> limits;
  if (simulations > 0)
    limits.push_back(fmt::format("{} simulation{}", simulations, simulations == 1 ? "" : "s"));
  if (seconds > 0) limits.push_back(duration_text(seconds) + " a turn");
  if (clock.remaining > 0)
    limits.push_back(duration_text(clock.remaining) + '+' + duration_text(clock.increment));
  if (const auto strength = strength_text(level, elo); !strength.empty())
    limits.push_back(strength);
  const char* const unnamed = uses_panel ? "the panel" : "shipped model";
  return fmt::format("{} ({})", is_default_model(model) ? unnamed : model_name(model),
                     join(limits, ", "));
}

void declare_optional_player(Schema& schema, std::string_view key,
                             std::vector<PlayerSettings>& player, std::string_view help) {
  const auto read = [&player](const Value& value) {
    player.assign(value.is_map() && value.items.empty() ? 0 : 1, {});
    if (!player.empty()) Schema(player.front()).read(value);
  };
  const auto example = std::make_shared<PlayerSettings>();
  const auto write = [&player, example] {  // The capture keeps `fields` valid.
    return player.empty() ? Value::map() : Schema(player.front()).write();
  };
  schema.custom(key, kAcceptsPlayer, help, read, write).fields = std::make_shared<Schema>(*example);
}

std::vector<std::string> distinct_labels(
    const std::vector<PlayerSettings>& players,
    const std::function<std::string(const PlayerSettings&)>& text) {
  std::vector<std::string> plain;
  plain.reserve(players.size());
  for (const PlayerSettings& player : players) plain.push_back(text(player));
  std::vector<std::string> labels = plain;
  for (size_t i = 0; i < labels.size(); ++i) {
    if (std::ranges::count(plain, plain[i]) > 1) labels[i] += fmt::format(" ({})", i + 1);
  }
  return labels;
}

}  // namespace gipfel
