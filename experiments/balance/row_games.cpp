#include "experiments/balance/row_games.h"

#include <fmt/format.h>

#include <algorithm>

#include "arena/contenders.h"
#include "arena/outside_engines.h"
#include "arena/shuffled.h"
#include "core/records/record.h"

namespace gipfel {
namespace {

constexpr size_t kRecordBytesBuffered = 1 << 16;

// An engine or a bot shows only by an answer whether it gives the values that a swap rests on.
void check_judges(const Run& run, const PlayerSettings& player, const Rules& rules) {
  if (player.type != PlayerType::kUgi && player.type != PlayerType::kBot) return;
  const Contender contender = make_contender(player, run.stop, nullptr);
  with_game_type(rules, [&]<GameType G>(G) {
    const auto made = contender.make_player.make<G>();
    Random random(0);
    think(*made, nullptr, GameOf<G>(rules), random);
    if (made->judge() != Judge::kCannot) return;
    throw Error(
        "{} gives no {} with its turns, so it cannot choose a side under the pie rule; leave out "
        "that player or that rule",
        player.label(), player.type == PlayerType::kUgi ? "`info score`" : "value");
  });
}

}  // namespace

Preparation* RowGames::preparation_of(const PlayerSettings& player, size_t variant, size_t panel,
                                      const Path& folder) {
  if (!player.uses_network()) return nullptr;
  const Team team =
      player.uses_panel ? settings_.panels.at(panel) : Team{input_name(player.model), {player}};
  const std::string key = fmt::format("{} {}", variant + 1, team.name);
  return &preparations_.try_emplace(key, settings_, variant, team, folder).first->second;
}

std::vector<BalanceRow> RowGames::arrange_rows(const Path& folder, size_t panel) {
  const auto names = distinct_labels(settings_.players);
  const auto descriptions = distinct_labels(settings_.players, [&](const PlayerSettings& each) {
    return settings_.description_of(each);
  });
  std::vector<BalanceRow> rows;
  for (size_t variant = 0; variant < settings_.variants.size(); ++variant) {
    for (size_t i = 0; i < names.size(); ++i) {
      const PlayerSettings& player = settings_.players[i];
      BalanceRow& row = rows.emplace_back();
      row.variant = variant;
      row.player = names[i];
      row.description = descriptions[i];
      row.names = {{names[i], names[i]}};
      row.sides = {{player, player}};
      for (const PlayerSettings& black : settings_.black) {
        row.names[Colour::kBlack] = black.label();
        row.player += " against " + row.names[Colour::kBlack];
        row.description += " against " + settings_.description_of(black);
        row.sides[Colour::kBlack] = black;
      }
      // A handicap is for just the two strengths that were asked for.
      if (player.uses_panel && settings_.black.empty()) row.search_factors = search_factors(player);
      for (const Colour side : kColours)
        row.preparations[side] = preparation_of(row.sides[side], variant, panel, folder);
    }
  }
  return rows;
}

void RowGames::plan_preparations(Plan& plan, int threads, double share) const {
  // An estimate takes trial games, so variants that are prepared alike share one.
  std::map<std::string, std::pair<double, double>> estimates;
  double most = 0;
  for (const auto& [key, preparation] : preparations_) {
    const auto [known, is_new] = estimates.try_emplace(preparation.cost_key());
    if (is_new) known->second = preparation.seconds();
    // A panel's models train on a thread each.
    const Team& team = preparation.team();
    const int busy =
        team.is_panel() ? std::min(threads, static_cast<int>(team.members.size())) : threads;
    plan.seconds += share * known->second.first / busy;
    most += share * known->second.second / busy;
  }
  if (most == 0) return;
  plan.work +=
      fmt::format("\nIf the panel falls short under every variant, training it would add up to {}.",
                  rough_duration(most));
}

void fail_at_fault(Run& run, const PlayedGame& played) {
  if (!played.fault) return;
  run.save();
  throw Error("an outside engine failed in game {}: {}", played.index, played.fault->message);
}

void RowGames::check_players(Run& run, bool has_results) const {
  const auto players = settings_.every_model();
  RulesMix all_rules{{}};
  for (const NamedRules& variant : settings_.variants) all_rules.entries.push_back({variant.rules});
  for (const auto& [key, preparation] : preparations_) preparation.check_sees_rules();
  for (const PlayerSettings& player : players) {
    if (player.uses_network()) expect_same_potentials_model(run, player.model, all_rules);
  }
  check_outside_engines(run, players, all_rules, has_results);
  const auto with_pie = std::ranges::find(all_rules.entries, true,
                                          [](const WeightedRules& each) { return each.rules.pie; });
  if (with_pie == all_rules.entries.end()) return;
  for (const PlayerSettings& player : players) check_judges(run, player, with_pie->rules);
}

void RowGames::check_adaptation(Run& run, const BalanceRow& row) {
  const bool has_games = row.tally.all.games() > 0;
  const bool has_potentials = settings_.variants[row.variant].rules.has_potentials();
  for (const Preparation* side : row.preparations.items) {
    if (side == nullptr) continue;
    // Each trial plays games, and of a variant's rules only potentials bear on its outcome.
    side->check(
        run, has_games,
        !has_games && side->is_given() && checked_adaptations_.insert(has_potentials).second);
  }
}

void RowGames::prepare(Run& run, const BalanceRow& row) {
  for (Preparation* side : row.preparations.items) {
    if (side != nullptr && row.tally.all.games() == 0) side->complete(run);
  }
}

void RowGames::line_up(const Run& run, const BalanceRow& row) {
  const std::string key =
      fmt::format("{}\n{}\n\n{}", row.player, join(row.models_of(Colour::kWhite), "\n"),
                  join(row.models_of(Colour::kBlack), "\n"));
  if (key == lineups_key_) return;
  lineups_.clear();
  for (const Colour side : kColours) {
    lineups_.emplace_back(run, row.sides[side], row.models_of(side), row.search_factors);
    // A player keeps only one side's clock.
    if (settings_.black.empty() && row.sides[side].clock.remaining == 0) break;
  }
  lineups_key_ = key;
}

void RowGames::play(Run& run, BalanceRow& row, uint64_t seed, int64_t games,
                    const std::function<bool()>& after_game) {
  const int64_t first = row.tally.all.games();
  if (first >= games || run.stop) return;
  line_up(run, row);
  const ByColour<const Lineup*> lineups{{&lineups_.front(), &lineups_.back()}};
  const auto seat_of = [models = row.models(), strengths = row.search_factors.size()](
                           uint64_t game) { return seat_of_game(game, models, strengths); };
  const Rules& rules = settings_.variants[row.variant].rules;
  const size_t openings = settings_.openings.count(rules);
  // A panel's seats come round in a fixed order, so each pass over the openings takes a new one.
  const auto opening_of = [&](uint64_t game) -> uint64_t {
    if (openings == 0) return 0;
    return row.panel() != nullptr ? shuffled(openings, derive_seed(seed, game / openings), game)
                                  : game % openings;
  };
  const auto plan = [&](uint64_t game) {
    return GamePlan{
        .rules = rules,
        .sides = {{&lineups_.front().at(seat_of(game)), &lineups_.back().at(seat_of(game))}},
        .seed = derive_seed(seed, 2 * game),
        .opening_seed = derive_seed(seed, 2 * game + 1),
        .opening = settings_.openings.line(rules, seed, opening_of(game)),
        .opening_turns = settings_.opening_turns,
        .sampled_turns = settings_.sampled_turns,
        .varied_turns = settings_.varied_turns,
        .max_turns = settings_.max_turns};
  };
  const FirstTurns first_turns(rules);
  TurnLists scratch;
  ByColour<double> thinking_seconds;
  double turns_each = 0;
  const auto finish = [&](PlayedGame&& played) {
    fail_at_fault(run, played);
    GameOrigin origin;
    if (row.panel() != nullptr) origin.seat = seat_of(played.index);
    if (openings > 1) origin.opening = opening_of(played.index);
    row.tally.add(played, origin, first_turns, scratch);
    for (const Colour seat : kColours) thinking_seconds[seat] += played.seconds[seat];
    turns_each += static_cast<double>(played.decisions.size()) / 2;
    if (settings_.records) {
      ByColour<std::string> names = row.names;
      for (const Colour seat : kColours) {
        if (lineups[seat]->models() > 1)
          names[seat] = lineups[seat]->label_at(seat_of(played.index));
      }
      add_record(run, names, played);
    }
    return after_game();
  };
  const bool is_timed = std::ranges::any_of(row.sides.items, &PlayerSettings::is_timed);
  const std::array both{lineups_.front().at({}), lineups_.back().at({})};
  const int in_flight = games_in_flight_for(both);
  const Stopwatch clock;
  const int64_t simulations_before = row.tally.simulations;
  run_games({static_cast<uint64_t>(first), static_cast<uint64_t>(games - first), in_flight,
             is_timed, plan, finish, [&] { return run.stop.load(); }, run.cluster});
  for (const Colour seat : kColours) {
    warn_of_overrun(run, with_search_times(row.sides[seat], row.search_factors.back()),
                    thinking_seconds[seat] / std::max(turns_each, 1.0));
  }
  playing_seconds_ += clock.seconds();
  simulations_ += row.tally.simulations - simulations_before;
}

void RowGames::add_record(const Run& run, const ByColour<std::string>& names,
                          const PlayedGame& played) {
  Record record{played.game, {}, {}};
  for (const Colour seat : kColours) record.players[played.colour_of(seat)] = names[seat];
  record.swapped = played.swapped;
  records_ += record_text(record);
  if (records_.size() >= kRecordBytesBuffered) flush_records(run);
}

void RowGames::flush_records(const Run& run) {
  if (!records_.empty()) append_to_file(run.folder / "games.txt", std::exchange(records_, {}));
}

Json RowGames::state(const Run& run) {
  flush_records(run);
  Json checks = Json::object();
  for (const auto& [key, preparation] : preparations_) checks[key] = preparation.checks;
  return {{"openings", settings_.openings.checksum()}, {"competence", checks}};
}

void RowGames::restore(const Json& saved) {
  settings_.openings.check_unchanged(saved.at("openings"));
  for (const auto& item : saved.at("competence").items()) {
    const auto found = preparations_.find(item.key());
    if (found == preparations_.end()) throw Error("it holds the checks of an unknown model");
    item.value().get_to(found->second.checks);
  }
}

BalanceTiming RowGames::timing() const {
  if (simulations_ == 0) return {};
  return {static_cast<double>(simulations_) / playing_seconds_};
}

void RowGames::add_paths(Findings& found) const {
  if (settings_.records) found.paths["records"] = "games.txt";
  const auto is_adapted = [](const auto& entry) { return entry.second.is_adapted(); };
  if (std::ranges::any_of(preparations_, is_adapted)) found.paths["adapted"] = "adapted";
}

}  // namespace gipfel
