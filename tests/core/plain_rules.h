#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "core/text/position_text.h"

// This file implements the rules a second time, slowly and plainly. It keeps letters on a grid, and
// uses no code of the core's but its list of options.
namespace gipfel::plain {

using Cell = std::pair<int, int>;
using Cells = std::vector<Cell>;

inline bool is_spot(int x, int y) { return abs(x) <= 3 && abs(y) <= 3 && abs(x - y) <= 3; }

// Returns each of the 21 lines, from both of its ends.
inline const std::vector<Cells>& lanes() {
  static const auto all = [] {
    std::vector<Cells> found;
    for (const auto& [dx, dy] : Cells{{0, 1}, {1, 0}, {1, 1}, {0, -1}, {-1, 0}, {-1, -1}}) {
      for (int x = -3; x <= 3; ++x) {
        for (int y = -3; y <= 3; ++y) {
          if (!is_spot(x, y) || is_spot(x - dx, y - dy)) continue;
          Cells& lane = found.emplace_back();
          for (int i = 0; is_spot(x + i * dx, y + i * dy); ++i)
            lane.emplace_back(x + i * dx, y + i * dy);
        }
      }
    }
    return found;
  }();
  return all;
}

struct State {
  std::map<Cell, char> board;  // w, b, W, B or a full stop
  std::array<int, 2> reserve{};
  std::array<int, 2> entered{};  // GIPF pieces, while that side may still enter more
  std::array<bool, 2> has_played_single{};
  std::array<int, 2> lost{};
  int mover = 0;

  auto operator<=>(const State&) const = default;
};

class Referee {
 public:
  explicit Referee(const Rules& rules) : rules_(rules) {
    std::string letters = board_text(rules.start());
    std::erase(letters, '/');
    size_t next = 0;
    for (int x = -3; x <= 3; ++x) {
      for (int y = -3; y <= 3; ++y) {
        if (is_spot(x, y)) start.board[{x, y}] = letters[next++];
      }
    }
    start.reserve = {rules.reserve.items[0], rules.reserve.items[1]};
    start.mover = rules.first == Colour::kWhite ? 0 : 1;
    needs_gipf_ = rules.last_gipf_loses && (gipfs(start, 0) > 0 || entries(0).least > 0);
  }

  // There are no successors if the game is over, and then the mover has lost.
  std::set<State> successors(const State& state) const {
    std::set<State> reached;
    if (is_beaten(state, state.mover)) return reached;
    std::set<State> ready;
    take_rows(state, ready);
    for (const State& each : ready) {
      if (is_beaten(each, 1 - state.mover)) {
        reached.insert(each);
        continue;
      }
      for (const State& pushed : pushes(each)) take_rows(pushed, reached);
    }
    std::set<State> handed_over;
    for (State each : reached) {
      each.mover = 1 - each.mover;
      handed_over.insert(each);
    }
    return handed_over;
  }

  // Returns the position's text without its last field, and then what each side can enter.
  std::string text(const State& state) const {
    std::string out;
    for (int column = -3; const auto& [cell, letter] : state.board) {
      if (std::exchange(column, cell.first) != cell.first) out += '/';
      out += letter;
    }
    out += fmt::format(" {} {} {}", "wb"[state.mover], state.reserve[0], state.reserve[1]);
    for (const int side : {0, 1})
      out += fmt::format(" {:d}{:d}", may_enter(state, side), must_enter(state, side));
    return out;
  }

  State start;

 private:
  static int owner(char letter) { return letter == '.' ? -1 : (tolower(letter) == 'w' ? 0 : 1); }
  static bool is_gipf(char letter) { return isupper(letter) != 0; }
  static int gipfs(const State& state, int side) {
    return static_cast<int>(
        std::ranges::count_if(state.board, [&](auto at) { return at.second == "WB"[side]; }));
  }

  const GipfEntries& entries(int side) const { return rules_.gipf_entries.items[side]; }
  bool must_enter(const State& state, int side) const {
    return !state.has_played_single[side] && state.entered[side] < entries(side).least;
  }
  bool may_enter(const State& state, int side) const {
    return !state.has_played_single[side] && state.entered[side] < entries(side).most;
  }
  bool lacks_gipf(const State& state, int side) const {
    return needs_gipf_ && gipfs(state, side) == 0 && !must_enter(state, side);
  }
  bool is_beaten(const State& state, int side) const {
    return lacks_gipf(state, side) ||
           (rules_.captures_to_win > 0 && state.lost[side] >= rules_.captures_to_win);
  }

  std::vector<State> pushes(const State& state) const {
    std::vector<State> pushed;
    const int side = state.mover;
    for (const bool gipf : {false, true}) {
      if (gipf ? !may_enter(state, side) : must_enter(state, side)) continue;
      if (state.reserve[side] < (gipf ? 2 : 1)) continue;
      for (const Cells& lane : lanes()) {
        State next = state;
        next.reserve[side] -= gipf ? 2 : 1;
        next.entered[side] = gipf ? next.entered[side] + 1 : 0;
        next.has_played_single[side] = !gipf;
        char carried = (gipf ? "WB" : "wb")[side];
        for (size_t i = 0; i < lane.size() && carried != '.'; ++i)
          std::swap(carried, next.board[lane[i]]);
        if (carried == '.') pushed.push_back(next);
      }
    }
    return pushed;
  }

  std::set<Cells> rows(const State& state) const {
    std::set<Cells> found;
    for (const Cells& lane : lanes()) {
      Cells run;
      int streak = 0;
      int longest = 0;
      for (size_t i = 0; i <= lane.size(); ++i) {
        const int side = i < lane.size() ? owner(state.board.at(lane[i])) : -1;
        streak = side == state.mover ? streak + 1 : 0;
        longest = std::max(longest, streak);
        if (side == state.mover || (side >= 0 && rules_.takes_extensions)) {
          run.push_back(lane[i]);
          continue;
        }
        std::ranges::sort(run);
        if (longest >= rules_.row_length) found.insert(run);
        run.clear();
        longest = 0;
      }
    }
    return found;
  }

  // Returns the state without the row's cells whose bits are in `chosen`, if that take is allowed.
  std::optional<State> after_take(const State& state, const Cells& row, unsigned chosen) const {
    State next = state;
    int own_left = 0;
    for (size_t i = 0; i < row.size(); ++i) {
      const char letter = state.board.at(row[i]);
      const bool is_own = owner(letter) == state.mover;
      if ((chosen >> i & 1U) == 0) {
        if (!is_gipf(letter) || (rules_.must_take_gipfs && !is_own)) return std::nullopt;
        ++own_left;
        continue;
      }
      (is_own ? next.reserve : next.lost)[owner(letter)] += is_gipf(letter) ? 2 : 1;
      next.board[row[i]] = '.';
    }
    const bool leaves_only_last = own_left == 1 && needs_gipf_ && gipfs(next, state.mover) == 1 &&
                                  !must_enter(next, state.mover);
    if (rules_.must_take_gipfs && own_left > 0 && !leaves_only_last) return std::nullopt;
    if (lacks_gipf(next, state.mover)) return std::nullopt;
    return next;
  }

  void take_rows(const State& state, std::set<State>& endings) const {
    bool may_end = true;
    for (const Cells& row : is_beaten(state, 1 - state.mover) ? std::set<Cells>() : rows(state)) {
      for (const Cell& cell : row)
        may_end = may_end && !rules_.must_take_gipfs && is_gipf(state.board.at(cell));
      for (unsigned chosen = 1; chosen < 1U << row.size(); ++chosen) {
        if (const auto next = after_take(state, row, chosen)) take_rows(*next, endings);
      }
    }
    if (may_end) endings.insert(state);
  }

  Rules rules_;
  bool needs_gipf_ = false;
};

}  // namespace gipfel::plain
