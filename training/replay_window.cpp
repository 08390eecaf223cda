#include "training/replay_window.h"

#include <algorithm>

#include "training/value_targets.h"

namespace gipfel {

SampleBlock::SampleBlock(std::span<const PlayedGame> games, const TrainingSettings& settings) {
  size_t shares = 0;
  for (const PlayedGame& played : games) {
    for (const Decision& decision : played.decisions) shares += decision.policy.size();
  }
  shares_.reserve(shares);

  TurnList list;
  for (const PlayedGame& played : games) {
    // By game, since a position's neighbours would give it away.
    auto& samples = Random(played.index).chance(settings.held_out_share) ? held_out_ : training_;
    auto rules = std::ranges::find(rules_, played.game.rules());
    if (rules == rules_.end()) rules = rules_.insert(rules, played.game.rules());
    const auto values = value_targets(played, settings.td_lambda);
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

int64_t ReplayWindow::wanted_size(int64_t samples_so_far) const {
  const auto share = static_cast<int64_t>(settings_.share * static_cast<double>(samples_so_far));
  return std::clamp(share, settings_.min_samples, settings_.max_samples);
}

void ReplayWindow::add_newest(SampleBlock block, int64_t samples_so_far) {
  int64_t held = size() + std::ssize(block.training());
  blocks_.push_back(std::move(block));
  while (held - std::ssize(blocks_.front().training()) >= wanted_size(samples_so_far)) {
    held -= std::ssize(blocks_.front().training());
    blocks_.pop_front();
  }
  index_blocks();
}

void ReplayWindow::add_oldest(SampleBlock block) {
  blocks_.push_front(std::move(block));
  index_blocks();
}

void ReplayWindow::index_blocks() {
  ends_.clear();
  for (const SampleBlock& block : blocks_) ends_.push_back(size() + std::ssize(block.training()));
}

std::vector<const Sample*> ReplayWindow::draw(int count, Random& random) const {
  std::vector<const Sample*> samples(count);
  for (const Sample*& sample : samples) {
    const auto number = static_cast<int64_t>(random.below(size()));
    const auto end = std::ranges::upper_bound(ends_, number);
    sample = &blocks_[end - ends_.begin()].training()[*end - number - 1];
    __builtin_prefetch(sample);
  }
  return samples;
}

std::vector<const Sample*> ReplayWindow::held_out(size_t most) const {
  std::vector<const Sample*> all;
  for (const SampleBlock& block : blocks_) {
    for (const Sample& sample : block.held_out()) all.push_back(&sample);
  }
  std::vector<const Sample*> chosen(std::bit_floor(std::min(all.size(), most)));
  for (size_t i = 0; i < chosen.size(); ++i) chosen[i] = all[i * all.size() / chosen.size()];
  return chosen;
}

}  // namespace gipfel
