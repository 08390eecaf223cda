#pragma once

#include <cstdint>

namespace gipfel {

class Schema;

enum class TreeReuse : uint8_t { kNever, kTimed, kAlways };

struct PuctSettings {
  float exploration = 0.72F;
  float exploration_growth = 0.2F;
  float first_play_urgency = 0.12F;
  float policy_temperature = 2.5F;
  float choice_caution = 0.25F;
  float multi_visit_share = 0.1F;
  int batch = 4;
  float time_flexibility = 3;
  bool transpositions = true;
  bool minimax = true;
  TreeReuse tree_reuse = TreeReuse::kTimed;
  int tree_megabytes = 1024;

  void declare(Schema& schema);
  bool operator==(const PuctSettings&) const = default;
};

}  // namespace gipfel
