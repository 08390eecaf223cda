#pragma once

#include "core/listed_turns.h"

namespace gipfel {

// An action is a push, with those that have the same effect merged. Actions 0 to 36 mean that a
// piece appears on that spot, which is what a push does when it shifts only pieces like the one
// that enters. The 42 other pushes follow, and then all of these again for entering a GIPF piece.
enum class Action : uint8_t {};
inline constexpr int kSingleActionCount = kSpotCount + kPushCount;
inline constexpr int kActionCount = 2 * kSingleActionCount;

constexpr Action appearance_action(Spot spot, bool gipf) {
  return static_cast<Action>(ordinal(spot) + (gipf ? kSingleActionCount : 0));
}
constexpr Action push_action(Push push, bool gipf) {
  return static_cast<Action>(kSpotCount + static_cast<int>(push) + (gipf ? kSingleActionCount : 0));
}

// Move features say what a turn does, as small counts. A GIPF piece counts as one piece here.
enum MoveFeature : uint8_t {
  kCaptured,       // the opponent's pieces taken
  kGipfsCaptured,  // how many of them are GIPF pieces
  kGipfsLifted,    // own GIPF pieces taken back
  kMakesRow,       // 1 if the mover has a row after the push
  kGivesRow,       // 1 if the opponent has a row after the turn
  kExposed,        // own pieces in the opponent's rows
  kGipfsExposed,   // how many of them are GIPF pieces
  kDecides,        // 1 if the turn wins; -1 if it leaves every own GIPF piece exposed
  kMoveFeatureCount
};
using MoveFeatures = std::array<int8_t, kMoveFeatureCount>;

// An action encoding is one way to make a turn. Through a take, several actions can reach the same
// position.
struct ActionEncoding {
  MoveFeatures move_features{};
  uint32_t turn = 0;  // an index into TurnList::turns()
  Action action{};
};

// This is the base game's move generator.
class TurnList : public ListedTurns<Position, Turn, ActionEncoding> {
 public:
  // Throws an Error beyond kMaxChoices action encodings.
  void generate(const Rules& rules, const Position& position);
  // Lists no turns, and only works out settled().
  void settle(const Rules& rules, const Position& position) {
    start_at(rules, position);
    if (has_row(position.own(), rules.row_length))
      take(settled_, greediest_take(position, takes_before_.find(rules, position)));
  }
  // Unlike a list with potentials, this one is never cut short.
  void require_whole() const {}

 private:
  template <int RowLength, bool EntersGipf>
  void add_pushes(const Position& ready, Bitboard taken_before);
  void add_noisy_push(const Position& ready, Turn turn, Action action);
  void add_noisy_turn(const Position& before_take, Turn turn, Action action, bool makes_row);

  TakeFinder takes_before_;
  TakeFinder takes_after_;
  KeyIndex reached_;
  bool is_only_take_ = false;
  bool are_takes_apart_ = false;  // Quiet pushes after different takes never reach one position.
};

}  // namespace gipfel
