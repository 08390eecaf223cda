#pragma once

#include "core/potentials/moves.h"
#include "core/potentials/stack_encoding.h"
#include "core/potentials/stack_rows.h"

namespace gipfel {

// Extra pushes and choices of take multiply, so a list is cut short here, at about 40 MB.
inline constexpr size_t kMaxStackEncodings = size_t{1} << 18;
// A list of the likely takes is for speed, and is cut short much sooner.
inline constexpr size_t kMaxLikelyEncodings = 512;

// This is the move generator for the game with potentials.
class StackTurnList : public ListedTurns<StackPosition, StackTurn, StackActionEncoding> {
 public:
  // A list that is cut short starts with the turns that follow the greediest take.
  void generate(const Rules& rules, const StackPosition& position,
                TakeChoices choices = TakeChoices::kAll);
  // Returns whether listing only the likely takes may have left out a legal turn. If not, the list
  // is the same as with all choices.
  bool omits_turns() const { return omits_turns_; }
  // Computes only settled(), and lists no turns.
  void settle(const Rules& rules, const StackPosition& position);
  // Throws an Error if the list was cut short. A search can do without the rest, but perft cannot.
  void require_whole() const;

 private:
  struct PartialTurn {
    StackTurn turn;
    StackActionEncoding encoding;
  };
  struct OpenPush {
    Push push;
    Spot landing;
    Bitboard chain;
    bool is_noisy;
  };
  struct OpenPushes {
    std::array<OpenPush, kPushCount> all;
    size_t count = 0;
  };

  static OpenPushes open_pushes(const StackPosition& position);
  template <typename Visit>
  static void for_each_distinct(const OpenPushes& pushes, Bitboard alike, const Visit& visit);

  bool is_full() const {
    return encoding_count_ >=
           (choices_ == TakeChoices::kAll ? kMaxStackEncodings : kMaxLikelyEncodings);
  }
  void add_steps(const StackPosition& position, const PartialTurn& partial);
  void add_extra_pushes(const StackPosition& position, const PartialTurn& partial);
  void add_moves(const StackPosition& position, const PartialTurn& partial);
  void add_step(StackPosition position, PartialTurn partial, Step step);
  StackActionEncoding& add_quiet(const PartialTurn& partial, Step step);
  void add_last_takes(const StackPosition& position, const PartialTurn& partial);
  template <typename Finish>
  void add_merging(const PartialTurn& partial, const Finish& finish);
  void add_whole(StackPosition after, const PartialTurn& partial);
  void merge_turns();

  StackTakeFinder takes_before_;
  StackTakeFinder takes_after_;
  TakeChoices choices_ = TakeChoices::kAll;
  bool omits_turns_ = false;
  bool is_only_take_ = true;
};

}  // namespace gipfel
