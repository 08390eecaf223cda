#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/rows.h"

namespace gipfel {

// A push with its spellings merged: 0 to 36 for "a piece appears on that spot", which is what a
// push does when it shifts only pieces like the one that enters; then the 42 other pushes; then
// the same again for entering a GIPF piece.
enum class Action : uint8_t {};
inline constexpr int kSingleActionCount = kSpotCount + kPushCount;
inline constexpr int kActionCount = 2 * kSingleActionCount;

constexpr Action appearance_action(Spot spot, bool gipf) {
  return static_cast<Action>(ordinal(spot) + (gipf ? kSingleActionCount : 0));
}
constexpr Action push_action(Push push, bool gipf) {
  return static_cast<Action>(kSpotCount + static_cast<int>(push) + (gipf ? kSingleActionCount : 0));
}

// What a turn does, as small counts. A GIPF piece counts as one piece here.
enum Fact : uint8_t {
  kCaptured,       // the opponent's pieces taken
  kGipfsCaptured,  // how many of them are GIPF pieces
  kGipfsLifted,    // own GIPF pieces taken back
  kMakesRow,       // 1 if the mover has a row after the push
  kGivesRow,       // 1 if the opponent has a row after the turn
  kExposed,        // own pieces in the opponent's rows
  kGipfsExposed,   // how many of them are GIPF pieces
  kDecides,        // 1 if the turn wins; -1 if it leaves every own GIPF piece exposed
  kFactCount
};
using Facts = std::array<int8_t, kFactCount>;

// One way to make a turn. Through a take, several actions can reach the same position.
struct Route {
  Facts facts{};
  uint32_t turn = 0;  // an index into TurnList::turns()
  Action action{};
};

// The move generator. Its buffers are reused, so it allocates only when a position has more turns
// than any that it has seen.
class TurnList {
 public:
  // Finds one turn for each distinct position that the mover can reach; none if the game is over.
  void generate(const Rules& rules, const Position& position);

  // Drops all but those turns, which must be legal.
  void keep_only(std::span<const Turn> turns);

  size_t size() const { return turn_count_; }
  Turn operator[](size_t index) const { return turns_[index]; }
  std::span<const Turn> turns() const { return {turns_.data(), turn_count_}; }
  // At least one for each turn.
  std::span<const Route> routes() const { return {routes_.data(), route_count_}; }
  // A turn after which the opponent has lost, if there is one.
  std::optional<size_t> winning_turn() const { return winning_turn_; }

  const Position& position() const { return position_; }
  // The position with the mover's waiting rows gone, by greediest_take. Networks see this one.
  const Position& settled() const { return settled_; }

  // The index of the listed turn that has the same effect as `turn`, if there is one.
  std::optional<size_t> find(Turn turn) const;

 private:
  template <int RowLength, bool EntersGipf>
  void add_pushes(const Position& ready, Bitboard taken_before, bool is_only_take);
  void add_eventful_push(const Position& ready, Turn turn, Action action);
  void add_eventful_turn(const Position& before_take, Turn turn, Action action, bool makes_row);
  void make_room(size_t more);

  Rules rules_;
  Position position_;
  Position settled_;
  std::vector<Turn> turns_;
  std::vector<Route> routes_;
  size_t turn_count_ = 0;
  size_t route_count_ = 0;
  std::optional<size_t> winning_turn_;
  TakeFinder takes_before_;
  TakeFinder takes_after_;
  KeyIndex reached_;
};

// Every legal turn, with those that reach one position kept apart, as a person chooses among them.
std::vector<Turn> unmerged_turns(const Rules& rules, const Position& position);

// The number of turn sequences of that length, with turns that reach one position merged.
uint64_t perft(const Rules& rules, const Position& position, int depth);

}  // namespace gipfel
