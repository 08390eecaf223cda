#include "experiments/balance/balance_settings.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "arena/pairs.h"
#include "arena/time_estimates.h"
#include "base/overrides.h"
#include "core/text/rules_text.h"
#include "experiments/train/train.h"
#include "harness/launch.h"
#include "harness/yaml/variants.h"

namespace gipfel {
namespace {

constexpr int64_t kUsualGames = 1000;
constexpr int64_t kUsualGamesOfPanelModel = 2000;
constexpr int kUsualSimulations = 64;
// After so many random turns nearly all games differ, and more variety would only cost strength.
constexpr int kOpeningTurnsThatVary = 4;
constexpr size_t kMaxRows = 1024;

// Takes `name` out of a listed variant, and leaves its rules, over `usual` if they name no base.
std::string take_name(Value& item, const Rules& usual) {
  std::string name;
  if (const Value* const given = item.find("name"))
    name = with_place(given->place, [&] { return scalar_text(*given); });
  item.erase("name");
  if (const Value* const rules = item.find("rules")) {
    for (const Value& other : item.items) {
      if (&other != rules)
        throw PlacedError(other, "a variant with `rules` has only a `name` beside it");
    }
    item = Value(*rules);
  }
  if (item.is_map() && item.text.empty() && item.find("base") == nullptr) {
    Value laid = write_rules(usual);
    overlay(laid, item);
    item = laid;
  }
  return name;
}

}  // namespace

void SkillSettings::declare(Schema& schema) {
  schema.number("doublings", doublings, {0, 20},
                "How often each player's search is halved. For `classic` a step is one push.");
  declare_paired_games(schema, "games", games, "Games at each doubling.");
}

void CompetenceSettings::declare(Schema& schema) {
  schema.number("games", games, {0, 100'000},
                "Games against `classic` in a check, and each model's games for a rate. 0 turns "
                "the checks off, and with them the panel's training.");
  schema.number("positions", positions, {0, 1e10},
                "The most positions that each of the panel's models trains on, for one variant.");
}

void StudySettings::declare_study(Schema& schema) {
  declare_seed(schema, seed);
  declare_rules(schema, "rules", rules, "The rules of any variant that names no base.");
  schema.custom(
      "variants", "a list",
      "Each is [rules](#rules), or `{name: ..., rules: ...}`. With none, there is just `rules`.",
      [this](const Value& value) {
        if (!value.is_list()) throw Error("expected a list");
        listed_ = value;
      },
      [this] { return listed_; });
  schema.map("grid", grid_,
             "Lists of values for dotted paths of the rules, such as `reserve.black: [12, 13]`. "
             "Each variant is played with every combination.");
  schema.sections("players", players,
                  "The strengths; each plays both sides. With none, the panel at 64 simulations.");
  declare_optional_player(schema, "black", black,
                          "If given, it plays Black against each of `players`.");
  panel.declare(schema);
  schema.section("competence", competence,
                 "How the models are [checked and adapted](balance.md#competent-players).");
  schema.number("margin", margin, {0.001, 0.25},
                "Rules are fair if White's win rate is within this much of a half.");
  schema.number("varied_turns", varied_turns, {0, 10'000},
                "For variety, this many of a game's first turns are sampled among those of nearly "
                "equal value. With four or more `opening_turns`, the default is 0.");
  schema.number("sampled_turns", sampled_turns, {0, 10'000},
                "If given, in place of `varied_turns`, `mcts` players sample this many first turns "
                "by their share of the search. That weakens them.");
  openings.declare(schema);
  schema.number("opening_turns", opening_turns, {0, 20},
                "Each game starts with this many random turns. Repeating games may need it.");
  schema.number("max_turns", max_turns, {21, 10'000}, "A game that lasts this long is unfinished.");
  schema.map("adapt", adapt,
             "Any `train` settings, a `budget` at least. Each of the panel's models, or "
             "`start_from`, then "
             "first learns every variant by self-play for just that long.");
  schema.flag("records", records, "Whether to write the games as text too.");
  schema.check([this] { complete(); });
}

void StudySettings::complete() {
  if (players.empty()) {
    players.emplace_back().simulations = kUsualSimulations;
    Schema(players.front()).read({});
  }
  list_variants();
  for (const NamedRules& variant : variants) openings.check(variant.rules);
  if (adapts()) check_adaptation();
}

void StudySettings::derive_defaults(const GivenKeys& given) {
  const bool needs_none = given.has("sampled_turns") || opening_turns >= kOpeningTurnsThatVary;
  if (sampled_turns > 0 || (needs_none && !given.has("varied_turns"))) varied_turns = 0;

  // Adapting `default` by name is a way to ask for that one model.
  const Value* const start = adapt.find("start_from");
  if (start != nullptr && is_default_model(start->text)) return;
  std::map<std::string, PlayerSettings*> open;
  const auto note = [&](PlayerSettings& player, const std::string& path) {
    if (player.type == PlayerType::kMcts && player.level == kFullStrength && player.elo == 0 &&
        !given.has(path + ".model"))
      open[path] = &player;
  };
  for (size_t i = 0; i < players.size(); ++i) note(players[i], fmt::format("players.{}", i));
  for (PlayerSettings& player : black) note(player, "black");
  if (open.empty()) return;
  if (!given.has("panel")) panel.use_shipped();
  if (panel.members().empty()) return;
  for (const auto& [path, player] : open) {
    player->uses_panel = true;
    // The panel's checks, and its published rates, are for the search that it trains with.
    if (!given.has(path + ".puct.minimax")) player->searchers.get<MctsSettings>().minimax = false;
  }
  panels = {{"panel", panel.members()}};
}

void StudySettings::list_variants() {
  const std::vector<Value> listed =
      listed_.items.empty() ? std::vector{Value::map()} : listed_.items;
  const auto points = make_grid(grid_, "give fewer values, or split the study");
  if (listed.size() * points.size() * players.size() > kMaxRows)
    throw Error("variants times players may be at most {}", kMaxRows);
  variants.clear();
  for (Value item : listed) {
    const std::string given = take_name(item, rules);
    for (const Variant& point : points) {
      Value changed = item;
      for (const Value& change : point.assignments.items) assign(changed, change.key, change);
      NamedRules variant{given, read_rules(changed)};
      if (given.empty()) variant.name = rules_text(variant.rules);
      if (!given.empty() && !grid_.items.empty()) variant.name += ", " + point.name();
      if (std::ranges::count(variants, variant.name, &NamedRules::name) > 0)
        throw PlacedError(item,
                          fmt::format("two variants are both called {}", in_quotes(variant.name)));
      variants.push_back(variant);
    }
  }
}

void StudySettings::check_adaptation() const {
  for (const char* key : {"kind", "rules", "seed"}) {
    if (const Value* const given = adapt.find(key))
      throw PlacedError(*given, "the study sets this");
  }
  if (adapt.find("budget") == nullptr)
    throw PlacedError(adapt, "it needs a budget, such as {games: 5000}");
  const Launch checked(train_kind(adaptation(0)), adapt);
  if (std::ranges::none_of(everyone(),
                           [&](const PlayerSettings& player) { return adapts(player); }))
    throw PlacedError(adapt, "no player uses the model that it starts from");
}

std::vector<PlayerSettings> StudySettings::everyone() const {
  auto all = players;
  all.insert(all.end(), black.begin(), black.end());
  return all;
}

std::vector<PlayerSettings> StudySettings::every_model() const {
  auto all = everyone();
  std::erase_if(all, [](const PlayerSettings& player) { return player.uses_panel; });
  for (const Team& team : panels) all.insert(all.end(), team.members.begin(), team.members.end());
  return all;
}

std::string StudySettings::description_of(const PlayerSettings& player) const {
  std::string text = player.description();
  if (!player.name.empty()) return text;
  // Without `black`, the panel plays at several strengths around the one that is given.
  if (player.uses_panel) return black.empty() ? text.insert(text.find('(') + 1, "about ") : text;
  return adapts(player) ? "the adapted " + text : text;
}

bool StudySettings::adapts(const PlayerSettings& player) const {
  const Value* const start = adapt.find("start_from");
  return adapts() && player.type == PlayerType::kMcts &&
         player.model == (start != nullptr ? start->text : kDefaultModel);
}

bool StudySettings::adapts(const Team& team) const {
  return team.is_panel() ? adapts(PlayerSettings()) : adapts(team.members.front());
}

// The training's other defaults follow from the model, as in any run with `start_from`.
TrainSettings StudySettings::adaptation(size_t variant) const {
  TrainSettings defaults;
  defaults.seed = static_cast<int64_t>(derive_seed(seed, variant) >> 32);
  defaults.rules.entries = {{variants[variant].rules.without_pie()}};
  defaults.start_from = kDefaultModel;
  defaults.records = false;
  defaults.must_repeat = true;
  defaults.matches.count = 0;
  return defaults;
}

double StudySettings::game_seconds(const PlayerSettings& player) const {
  const auto side_seconds = [&](PlayerSettings side) {
    if (side.uses_panel) side.model = panels.back().members.front().model;
    return estimated_game_seconds(side);
  };
  return side_seconds(player) + side_seconds(black.empty() ? player : black.front());
}

void BalanceSettings::declare(Schema& schema) {
  declare_study(schema);
  schema.number("games", games, {0, 1e12},
                "For each variant and player; with `precision`, the most. 0 means enough for "
                "`precision`, or else 2,000 for each of a panel's models, or else 1,000.");
  schema.number(
      "precision", precision, {0, 0.5},
      "Stop once the 95% interval of White's win rate reaches this far to each side, such "
      "as 0.01, or once only more models or openings would narrow it.");
  schema.section("skill", skill, "The skill trace: how twice the search scores against once.");
}

int64_t BalanceSettings::most_games(size_t models) const {
  if (games > 0) return games;
  if (precision == 0)
    return models > 1 ? kUsualGamesOfPanelModel * static_cast<int64_t>(models) : kUsualGames;
  // One player gets a fifth more than even chances need, for games that are unfinished or repeat.
  // Models and openings add their spread, but by ten times as many it is all that is left.
  const double allowance = models > 1 || !openings.empty() ? 10 : 1.2;
  return std::llround(std::min(1e12, allowance * std::pow(kZ95 / 2 / precision, 2)));
}

std::optional<PlayerSettings> weaker_player(PlayerSettings player) {
  const bool has_less = player.simulations > 1 || player.depth > 1 || player.is_timed();
  if (!has_less || player.level < kFullStrength) return std::nullopt;
  player.name.clear();
  player.depth -= player.depth > 1 ? 1 : 0;
  return with_search_times(std::move(player), 0.5);
}

}  // namespace gipfel
