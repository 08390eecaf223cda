#pragma once

#include "harness/parts.h"
#include "harness/yaml/variants.h"
#include "training/train_settings.h"

namespace gipfel {

struct SweepRatingSettings {
  int games = 40;
  int simulations = 100;
  int classic_depth = 3;
  Value written_player = Value::map();
  PlayerSettings player;

  void declare(Schema& schema);
  PlayerSettings player_of(const std::string& name, const Path& trial) const;
};

// The part of a sweep's settings that may grow when it resumes.
struct SweepSize {
  std::vector<std::string> variants;  // by name, in the order of their numbers
  int seeds = 0;
  int games = 0;
};
GIPFEL_JSON(SweepSize, variants, seeds, games)

struct SweepSettings {
  int64_t seed = 1;
  RulesMix rules;
  Value train = Value::map();
  Value vary = Value::map();
  Value listed = Value::list();
  int side_by_side = 1;
  size_t samples = 0;
  int seeds = 2;
  int stages = 2;
  double drop_margin = 100;
  SweepRatingSettings rating;
  std::vector<Variant> variants;  // Reading fills them in.
  // These are the network's defaults that have changed since the sweep began. Trials that begin
  // late must have the same network as the first ones.
  std::map<std::string, int> default_sizes;

  void declare(Schema& schema);

  SweepSize size() const;
  // Gives the earlier variants the numbers that they had. Throws if anything has shrunk.
  void grow_from(const SweepSize& earlier);

  // Returns the training that takes a trial to the end of that stage. `repeat` counts its seeds.
  Part trial_part(const Variant& variant, int repeat, int stage) const;
  TrainSettings trial_settings(const Variant& variant, int repeat) const;

 private:
  void arrange();
  Value trial_document(const Variant& variant) const;
  TrainSettings trial_defaults(const Value& given, int repeat, int stage) const;
};

}  // namespace gipfel
