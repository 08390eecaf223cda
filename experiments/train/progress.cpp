#include "experiments/train/progress.h"

#include "experiments/train/game_totals.h"

namespace gipfel {
namespace {

// The fields that every checkpoint has, for writing and for reading.
template <typename Progress, typename Visit>
void for_each_field(Progress& progress, const Visit& visit) {
  visit("seconds", progress.seconds);
  visit("cpu_seconds", progress.cpu_seconds);
  visit("outside_shards", progress.cursor.outside_shards);
  visit("outside_bytes", progress.cursor.outside_bytes);
  visit("own_rounds", progress.cursor.own_rounds);
  visit("own_games", progress.cursor.own_games);
  visit("totals", progress.totals);
  visit("samples_owed", progress.samples_owed);
  visit("learned_share", progress.learned_share);
  visit("rules", progress.rules);
  visit("matches_played", progress.matches_played);
  visit("match_depth", progress.last_match.depth);
  visit("match_simulations", progress.last_match.simulations);
  visit("match_seconds", progress.last_match.seconds);
  visit("match_tally", progress.last_match.tally);
  visit("losses", progress.losses);
  visit("finished_budget", progress.finished_budget);
}

}  // namespace

void to_json(Json& json, const TrainProgress& progress) {
  for_each_field(progress, [&](const char* key, const auto& field) { json[key] = field; });
  json["rating"] = progress.rating;
  json["start_rules"] = progress.start_rules;
}

void from_json(const Json& json, TrainProgress& progress) {
  for_each_field(progress, [&]<typename Field>(const char* key, Field& field) {
    field = json.at(key).get<Field>();
  });
  // 0.1.0 stored neither.
  progress.rating = json.value("rating", RatingHistory());
  progress.start_rules = json.value("start_rules", RulesNames());
}

}  // namespace gipfel
