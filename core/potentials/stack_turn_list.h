#pragma once

#include "core/potentials/moves.h"
#include "core/potentials/stack_route.h"
#include "core/potentials/stack_rows.h"

namespace gipfel {

// Extra pushes and choices of take multiply, so a list is cut short here, at about 40 MB.
inline constexpr size_t kMaxStackRoutes = size_t{1} << 18;

// The move generator with potentials.
class StackTurnList : public ListedTurns<StackPosition, StackTurn, StackRoute> {
 public:
  // If it is cut short, it starts with the turns that follow the greediest take.
  void generate(const Rules& rules, const StackPosition& position);
  // Only finds settled(), and lists no turns.
  void settle(const Rules& rules, const StackPosition& position);
  // An Error if it was cut short. A search does without the rest, but a count cannot.
  void require_whole() const;

 private:
  // A turn so far.
  struct Draft {
    StackTurn turn;
    StackRoute route;
  };
  struct OpenPush {
    Push push;
    Spot landing;
    Bitboard chain;
    bool is_eventful;
  };
  struct OpenPushes {
    std::array<OpenPush, kPushCount> all;
    size_t count = 0;
  };

  static OpenPushes open_pushes(const StackPosition& position);
  template <typename Visit>
  static void for_each_distinct(const OpenPushes& pushes, Bitboard alike, const Visit& visit);

  bool is_full() const { return route_count_ >= kMaxStackRoutes; }
  void add_steps(const StackPosition& position, const Draft& draft);
  void add_extra_pushes(const StackPosition& position, const Draft& draft);
  void add_moves(const StackPosition& position, const Draft& draft);
  void add_step(StackPosition position, Draft draft, Step step);
  StackRoute& add_quiet(const Draft& draft, Step step);
  void add_last_takes(const StackPosition& position, const Draft& draft);
  template <typename Finish>
  void add_merging(const Draft& draft, const Finish& finish);
  void add_whole(StackPosition after, const Draft& draft);
  void merge_turns();

  StackTakeFinder takes_before_;
  StackTakeFinder takes_after_;
  bool is_only_take_ = true;
};

}  // namespace gipfel
