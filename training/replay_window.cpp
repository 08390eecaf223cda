#include "training/replay_window.h"

#include <algorithm>

namespace gipfel {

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
