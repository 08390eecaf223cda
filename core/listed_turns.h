#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/rows.h"

namespace gipfel {

// This is a move generator's output: one turn for each distinct position that the mover can reach,
// and none if the game is over. Its buffers are reused, so it allocates only when a position has
// more turns than any that it has seen.
template <typename GamePosition, typename GameTurn, typename Encoding>
class ListedTurns {
 public:
  size_t size() const { return turn_count_; }
  GameTurn operator[](size_t index) const { return turns_[index]; }
  std::span<const GameTurn> turns() const { return {turns_.data(), turn_count_}; }
  // Each turn has at least one encoding. A turn's first encoding comes before those of later turns.
  std::span<const Encoding> encodings() const { return {encodings_.data(), encoding_count_}; }
  // Returns a turn after which the opponent has lost, if there is one.
  std::optional<size_t> winning_turn() const { return winning_turn_; }

  const GamePosition& position() const { return position_; }
  // Returns the position with the mover's waiting rows taken by greediest_take. This is the
  // position that networks see.
  const GamePosition& settled() const { return settled_; }

  // Returns the index of the listed turn that has the same effect as `turn`, if there is one.
  std::optional<size_t> find(const GameTurn& turn) const {
    const auto listed = turns();
    auto found = std::ranges::find(listed, turn);
    if (found == listed.end() && can_play(position_, turn)) {
      found = std::ranges::find(listed, play(position_, turn),
                                [&](const GameTurn& each) { return play(position_, each); });
    }
    if (found == listed.end()) return std::nullopt;
    return found - listed.begin();
  }

  // Drops all but the given turns, which must be legal.
  void keep_only(std::span<const GameTurn> turns) {
    constexpr uint32_t kDropped = UINT32_MAX;
    std::vector<uint32_t> places(turn_count_, kDropped);
    for (const GameTurn& turn : turns) {
      if (const auto index = find(turn)) places[*index] = 0;
    }
    turn_count_ = 0;
    winning_turn_.reset();
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i] == kDropped) continue;
      if (!winning_turn_ && winner(rules_, play(position_, turns_[i])) == position_.mover)
        winning_turn_ = turn_count_;
      places[i] = static_cast<uint32_t>(turn_count_);
      turns_[turn_count_++] = turns_[i];
    }
    const size_t all_encodings = std::exchange(encoding_count_, 0);
    for (Encoding encoding : std::span(encodings_).first(all_encodings)) {
      encoding.turn = places[encoding.turn];
      if (encoding.turn != kDropped) encodings_[encoding_count_++] = encoding;
    }
  }

 protected:
  void start_at(const Rules& rules, const GamePosition& position) {
    rules_ = rules;
    settled_ = position_ = position;
    turn_count_ = encoding_count_ = 0;
    winning_turn_.reset();
  }

  void make_room(size_t more) {
    if (encoding_count_ + more <= encodings_.size()) return;
    encodings_.resize(std::max<size_t>(2 * (encoding_count_ + more), 256));
    turns_.resize(encodings_.size());
  }

  // NOLINTBEGIN(readability-identifier-naming): they are the generators' own
  Rules rules_;
  GamePosition position_;
  GamePosition settled_;
  std::vector<GameTurn> turns_;
  std::vector<Encoding> encodings_;
  size_t turn_count_ = 0;
  size_t encoding_count_ = 0;
  std::optional<size_t> winning_turn_;
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace gipfel
