#include "training/samples.h"

#include <algorithm>

#include "training/value_targets.h"

namespace gipfel {
namespace {

void write_samples(const PlayedGame& played, float td_lambda, const Rules& rules, TurnList& list,
                   Sample* samples, TurnShare* shares) {
  const auto values = value_targets(played, td_lambda);
  for (size_t i = 0; i < values.size(); ++i) {
    const auto& policy = played.decisions[i].policy;
    if (policy.empty()) continue;
    const size_t number = played.opening_turns() + i;
    const Position& position = played.game.positions()[number];
    list.generate(rules, position);
    *samples++ = {position,  shares, static_cast<uint32_t>(policy.size()),
                  values[i], &rules, AuxiliaryTargets::of(played.game, number, list.settled())};
    float total = 0;
    for (const PolicyEntry& entry : policy) total += entry.probability;
    for (const PolicyEntry& entry : policy) {
      const auto turn = list.find(entry.turn);
      if (!turn) throw Error("game {} has an illegal turn in a policy", played.index);
      *shares++ = {static_cast<uint32_t>(*turn), entry.probability / total};
    }
  }
}

}  // namespace

SampleBlock::SampleBlock(std::span<const PlayedGame> games, float td_lambda, double held_out_share,
                         const ParallelFor& parallel) {
  // Each game gets its place first, so that any thread can fill it.
  struct Place {
    std::vector<Sample>* samples;
    size_t first_sample;
    size_t first_share;
    const Rules* rules;
  };
  std::vector<Place> places;
  std::array<size_t, 2> sizes{};
  size_t shares = 0;
  for (const PlayedGame& played : games) {
    // By game, since a position's neighbours would give it away.
    const bool is_held_out = Random(played.index).chance(held_out_share);
    size_t& size = sizes[is_held_out ? 1 : 0];
    auto rules = std::ranges::find(rules_, played.game.rules());
    if (rules == rules_.end()) rules = rules_.insert(rules, played.game.rules());
    places.push_back({is_held_out ? &held_out_ : &training_, size, shares, &*rules});
    for (const Decision& decision : played.decisions) {
      size += decision.policy.empty() ? 0 : 1;
      shares += decision.policy.size();
    }
  }
  training_.resize(sizes[0]);
  held_out_.resize(sizes[1]);
  shares_.resize(shares);

  parallel(part_count(games), [&](size_t part) {
    TurnList list;
    for (const PlayedGame& played : part_of(games, part)) {
      const Place& place = places[&played - games.data()];
      write_samples(played, td_lambda, *place.rules, list,
                    place.samples->data() + place.first_sample, shares_.data() + place.first_share);
    }
  });
}

}  // namespace gipfel
