#include "training/samples.h"

#include <algorithm>
#include <cmath>

#include "selfplay/held_out.h"
#include "selfplay/value_targets.h"

namespace gipfel {
namespace {

// Where a game's samples go.
struct Place {
  Sample* samples;
  PolicyEntry* shares;
  StackPosition* stacks;
  const Rules* rules;
};

// What follows an unlikely turn says little about the position before it, so λ is cut there, as in
// Retrace (Munos et al. 2016).
float trace_of(std::span<const PolicyEntry> policy, std::optional<size_t> played_turn) {
  const auto played = std::ranges::find(policy, played_turn.value_or(SIZE_MAX), &PolicyEntry::turn);
  if (played == policy.end()) return 0;
  return std::sqrt(played->probability /
                   std::ranges::max(policy, {}, &PolicyEntry::probability).probability);
}

template <GameType G>
void write_samples(const PlayedGame& played, const GameOf<G>& game, float td_lambda, Place place) {
  Sample* valued = place.samples;
  std::vector<float> traces(played.decisions.size(), 1);
  typename G::TurnList list;
  for (size_t i = 0; i < traces.size(); ++i) {
    const auto& policy = played.decisions[i].policy;
    if (policy.empty()) continue;
    const size_t number = played.opening_turns() + i;
    const auto& position = game.positions()[number];
    list.generate(game.rules(), position);
    traces[i] = trace_of(policy, list.find(game.turns()[number]));
    Sample& sample = *place.samples++;
    sample = {position, place.shares, static_cast<uint32_t>(policy.size()),
              0,        place.rules,  AuxiliaryTargets::of(game, number, list.settled())};
    if constexpr (std::same_as<G, Potentials>) sample.stacks = &(*place.stacks++ = position);
    float sum = 0;
    for (const PolicyEntry& entry : policy) sum += entry.probability;
    for (const PolicyEntry& entry : policy) *place.shares++ = {entry.turn, entry.probability / sum};
  }
  for (size_t i = 0; const float value : value_targets(played, td_lambda, traces)) {
    if (!played.decisions[i++].policy.empty()) (valued++)->value = value;
  }
}

}  // namespace

SampleBlock::SampleBlock(std::span<const PlayedGame> games, float td_lambda, double held_out_share,
                         const ParallelFor& parallel) {
  // Each game gets its place first, so that any thread can fill it.
  struct Offsets {
    std::vector<Sample>* samples;
    size_t first_sample;
    size_t first_share;
    size_t first_stack;
    const Rules* rules;
  };
  std::vector<Offsets> places;
  std::array<size_t, 2> sizes{};
  size_t shares = 0;
  size_t stacks = 0;
  for (const PlayedGame& played : games) {
    const bool is_held = is_held_out(played.index, held_out_share);
    size_t& size = sizes[is_held ? 1 : 0];
    auto rules = std::ranges::find(rules_, played.game.rules());
    if (rules == rules_.end()) rules = rules_.insert(rules, played.game.rules());
    places.push_back({is_held ? &held_out_ : &training_, size, shares, stacks, &*rules});
    for (const Decision& decision : played.decisions) {
      size += decision.policy.empty() ? 0 : 1;
      stacks += decision.policy.empty() || !played.game.has_potentials() ? 0 : 1;
      shares += decision.policy.size();
    }
  }
  training_.resize(sizes[0]);
  held_out_.resize(sizes[1]);
  shares_.resize(shares);
  stacks_.resize(stacks);

  parallel(part_count(games), [&](size_t part) {
    for (const PlayedGame& played : part_of(games, part)) {
      const Offsets& at = places[&played - games.data()];
      const Place place{at.samples->data() + at.first_sample, shares_.data() + at.first_share,
                        stacks_.data() + at.first_stack, at.rules};
      played.game.visit([&](const auto& game) { write_samples(played, game, td_lambda, place); });
    }
  });
}

}  // namespace gipfel
