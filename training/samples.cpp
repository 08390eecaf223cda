#include "training/samples.h"

#include <algorithm>

#include "training/value_targets.h"

namespace gipfel {

SampleBlock::SampleBlock(std::span<const PlayedGame> games, float td_lambda,
                         double held_out_share) {
  size_t shares = 0;
  for (const PlayedGame& played : games) {
    for (const Decision& decision : played.decisions) shares += decision.policy.size();
  }
  shares_.reserve(shares);

  TurnList list;
  for (const PlayedGame& played : games) {
    // By game, since a position's neighbours would give it away.
    auto& samples = Random(played.index).chance(held_out_share) ? held_out_ : training_;
    auto rules = std::ranges::find(rules_, played.game.rules());
    if (rules == rules_.end()) rules = rules_.insert(rules, played.game.rules());
    const auto values = value_targets(played, td_lambda);
    for (size_t i = 0; i < values.size(); ++i) {
      const auto& policy = played.decisions[i].policy;
      if (policy.empty()) continue;
      const Position& position = played.game.positions()[played.opening_turns() + i];
      list.generate(played.game.rules(), position);
      samples.push_back(
          {position, shares_.data() + shares_.size(), static_cast<uint32_t>(policy.size()),
           values[i], &*rules,
           AuxiliaryTargets::of(played.game, played.opening_turns() + i, list.settled())});
      float total = 0;
      for (const PolicyEntry& entry : policy) total += entry.probability;
      for (const PolicyEntry& entry : policy) {
        const auto turn = list.find(entry.turn);
        if (!turn) throw Error("game {} has an illegal turn in a policy", played.index);
        shares_.push_back({static_cast<uint32_t>(*turn), entry.probability / total});
      }
    }
  }
  training_.shrink_to_fit();
}

}  // namespace gipfel
