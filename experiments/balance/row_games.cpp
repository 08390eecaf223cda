#include "experiments/balance/row_games.h"

#include <fmt/format.h>

#include <algorithm>

#include "arena/contenders.h"
#include "arena/outside_engines.h"
#include "core/records/record.h"
#include "models/any_model.h"
#include "models/default_model.h"

namespace gipfel {
namespace {

constexpr size_t kRecordBytesBuffered = 1 << 16;

// Both paths are within the run folder.
Path adapted_folder(size_t variant) { return fmt::format("adapted/variant-{}", variant + 1); }
std::string adapted_model(size_t variant) { return adapted_folder(variant) / kModelFile; }

void expect_same_adapted_model(Run& run, size_t variant) {
  run.expect_unchanged(adapted_model(variant),
                       network_checksum(run.folder / adapted_model(variant)));
}

}  // namespace

std::vector<BalanceRow> arrange_rows(const StudySettings& settings, const Path& folder) {
  const auto names = distinct_labels(settings.players);
  const auto descriptions = distinct_descriptions(settings.players);
  std::vector<BalanceRow> rows;
  for (size_t variant = 0; variant < settings.variants.size(); ++variant) {
    for (size_t i = 0; i < names.size(); ++i) {
      BalanceRow& row = rows.emplace_back();
      row.variant = variant;
      row.player = names[i];
      row.description = descriptions[i];
      row.names = {{names[i], names[i]}};
      row.sides = {{settings.players[i], settings.players[i]}};
      for (const PlayerSettings& black : settings.black) {
        row.player += " against " + black.label();
        row.description += " against " + black.description();
        row.names[Colour::kBlack] = black.label();
        row.sides[Colour::kBlack] = black;
      }
      for (PlayerSettings& side : row.sides.items) {
        if (settings.adapts(side)) {
          side.model = (folder / adapted_model(variant)).string();
        } else if (!has_learned(side, settings.variants[variant].rules)) {
          row.has_unlearned_rules = true;
        }
      }
    }
  }
  return rows;
}

void fail_at_fault(Run& run, const PlayedGame& played) {
  if (!played.fault) return;
  run.save();
  throw Error("an outside engine failed in game {}: {}", played.index, played.fault->message);
}

void RowGames::check_players(Run& run, bool has_results) const {
  const auto players = settings_.everyone();
  RulesMix all_rules{{}};
  for (const NamedRules& variant : settings_.variants) {
    all_rules.entries.push_back({variant.rules});
    for (const PlayerSettings& player : players) {
      if (!settings_.adapts(player)) check_sees_rules(player, variant.rules);
    }
  }
  for (const PlayerSettings& player : players) {
    if (player.uses_network()) expect_same_potentials_model(run, player.model, all_rules);
  }
  check_outside_engines(run, players, all_rules, has_results);
}

void RowGames::check_adaptation(Run& run, const BalanceRow& row) {
  if (!settings_.adapts()) return;
  if (row.tally.all.games() > 0 || run.inputs.contains(adapted_model(row.variant))) {
    expect_same_adapted_model(run, row.variant);
    return;
  }
  // Each check plays trial games, and of a variant's rules only potentials bear on its outcome.
  if (checked_adaptations_.insert(settings_.variants[row.variant].rules.has_potentials()).second)
    check_part(run, adaptation(run, row.variant));
}

Part RowGames::adaptation(const Run& run, size_t variant) const {
  return {"adapting to " + settings_.variants[variant].name, settings_.adaptation(variant),
          settings_.adapt, run.folder / adapted_folder(variant)};
}

void RowGames::adapt(Run& run, size_t variant) const {
  if (!settings_.adapts() || run.inputs.contains(adapted_model(variant))) return;
  run_part(run, adaptation(run, variant));
  if (!run.stop) expect_same_adapted_model(run, variant);
}

const std::vector<Contender>& RowGames::contenders_of(const Run& run, const BalanceRow& row) {
  const auto& [white, black] = row.sides.items;
  const std::string key = fmt::format("{}\n{}\n{}", row.player, white.model, black.model);
  if (key == contenders_key_) return contenders_;
  contenders_ = {make_contender(white, run.stop, run.cluster)};
  // A player keeps only one side's clock.
  if (!settings_.black.empty() || white.clock.remaining > 0)
    contenders_.push_back(make_contender(black, run.stop, run.cluster));
  contenders_key_ = key;
  return contenders_;
}

void RowGames::play(Run& run, BalanceRow& row, uint64_t seed, int64_t games,
                    const std::function<bool()>& after_game) {
  const int64_t first = row.tally.all.games();
  if (first >= games || run.stop) return;
  const std::vector<Contender>& contenders = contenders_of(run, row);
  const Rules& rules = settings_.variants[row.variant].rules;
  const auto plan = [&](uint64_t game) {
    return GamePlan{.rules = rules,
                    .sides = {{&contenders.front(), &contenders.back()}},
                    .seed = derive_seed(seed, 2 * game),
                    .opening_seed = derive_seed(seed, 2 * game + 1),
                    .opening = settings_.openings.line(rules, seed, game),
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
    row.tally.add(played, first_turns, scratch);
    for (const Colour seat : kColours) thinking_seconds[seat] += played.seconds[seat];
    turns_each += static_cast<double>(played.decisions.size()) / 2;
    if (settings_.records) add_record(run, row, played);
    return after_game();
  };
  const bool is_timed = std::ranges::any_of(row.sides.items, &PlayerSettings::is_timed);
  const Stopwatch clock;
  const int64_t simulations_before = row.tally.simulations;
  run_games({static_cast<uint64_t>(first), static_cast<uint64_t>(games - first),
             games_in_flight_for(contenders), is_timed, plan, finish,
             [&] { return run.stop.load(); }, run.cluster});
  for (const Colour seat : kColours)
    warn_of_overrun(run, row.sides[seat], thinking_seconds[seat] / std::max(turns_each, 1.0));
  playing_seconds_ += clock.seconds();
  simulations_ += row.tally.simulations - simulations_before;
}

void RowGames::add_record(const Run& run, const BalanceRow& row, const PlayedGame& played) {
  Record record{played.game, {}, {}};
  for (const Colour seat : kColours) record.players[played.colour_of(seat)] = row.names[seat];
  record.swapped = played.swapped;
  records_ += record_text(record);
  if (records_.size() >= kRecordBytesBuffered) flush_records(run);
}

void RowGames::flush_records(const Run& run) {
  if (!records_.empty()) append_to_file(run.folder / "games.txt", std::exchange(records_, {}));
}

Json RowGames::state(const Run& run) {
  flush_records(run);
  return {{"openings", settings_.openings.checksum()}};
}

void RowGames::restore(const Json& saved) const {
  settings_.openings.check_unchanged(saved.at("openings"));
}

BalanceTiming RowGames::timing() const {
  if (simulations_ == 0) return {};
  return {static_cast<double>(simulations_) / playing_seconds_};
}

void RowGames::add_paths(Findings& found) const {
  if (settings_.records) found.paths["records"] = "games.txt";
  if (settings_.adapts()) found.paths["adapted"] = "adapted";
}

}  // namespace gipfel
