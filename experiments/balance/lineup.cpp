#include "experiments/balance/lineup.h"

#include "arena/contenders.h"

namespace gipfel {

Lineup::Lineup(const RunContext& run, const PlayerSettings& player, std::vector<std::string> models,
               const std::vector<double>& factors)
    : strengths_(factors.size()) {
  if (models.empty()) models.push_back(player.model);
  for (const std::string& model : models) {
    for (size_t strength = 0; strength < factors.size(); ++strength) {
      PlayerSettings each = with_search_times(player, factors[strength]);
      each.model = model;
      each.uses_panel = false;
      each.name.clear();
      labels_.push_back(each.label());
      contenders_.push_back(
          strength == 0 ? make_contender(each, run.stop, run.cluster)
                        : make_search_contender(each, contenders_.back().evaluator, &run.stop));
    }
  }
}

}  // namespace gipfel
