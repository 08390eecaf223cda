#pragma once

#include "base/text.h"
#include "tests/core/plain_rules.h"

// The rules with potentials a second time, slowly and plainly, with no code of the core's. They
// cover the official rule sets with any hands.
namespace gipfel::plain {

// A piece is its two letters in a position's text, such as "wy", "bD", "W " or "b ".
using Piece = std::string;
using Stack = std::vector<Piece>;  // from the bottom up

struct StackState {
  std::map<Cell, Stack> board;  // only the spots that are occupied
  int mover = 0;
  std::array<int, 2> reserve{};
  std::array<bool, 2> may_enter{};
  std::array<bool, 2> must_enter{};
  std::array<std::multiset<char>, 2> hands;

  auto operator<=>(const StackState&) const = default;
};

inline StackState read_stack_state(std::string_view text) {
  const auto fields = split_words(text);
  StackState state;
  std::string letters(fields[0]);
  std::erase(letters, '/');
  size_t next = 0;
  for (int x = -3; x <= 3; ++x) {
    for (int y = -3; y <= 3; ++y) {
      if (!is_spot(x, y)) continue;
      const size_t end = 1 + (letters[next] == '(' ? letters.find(')', next) : next);
      for (; next < end; ++next) {
        const char letter = letters[next];
        if (tolower(letter) == 'w' || tolower(letter) == 'b') {
          state.board[{x, y}].push_back({letter, ' '});
        } else if (isalpha(letter) != 0) {
          state.board[{x, y}].back()[1] = letter;
        }
      }
    }
  }
  state.mover = fields[1] == "w" ? 0 : 1;
  for (const int side : {0, 1}) {
    state.reserve[side] = std::stoi(std::string(fields[2 + side]));
    state.must_enter[side] = fields[4].find("WB"[side]) != std::string_view::npos;
    state.may_enter[side] = to_lower(fields[4]).find("wb"[side]) != std::string::npos;
    const std::string_view hand = fields.size() > 5 ? split(fields[5], '/')[side] : "-";
    for (size_t i = 0; i + 1 < hand.size(); i += 2) {
      for (char digit = '0'; digit < hand[i + 1]; ++digit) state.hands[side].insert(hand[i]);
    }
  }
  return state;
}

class StackReferee {
 public:
  explicit StackReferee(bool needs_gipf) : needs_gipf_(needs_gipf) {}

  uint64_t perft(const StackState& state, int depth) const {
    if (depth == 0) return 1;
    uint64_t sum = 0;
    for (StackState next : endings_of_turn(state)) {
      next.mover = 1 - next.mover;
      sum += perft(next, depth - 1);
    }
    return sum;
  }

 private:
  using States = std::set<StackState>;

  static int owner(const Piece& piece) { return tolower(piece[0]) == 'w' ? 0 : 1; }
  static bool is_gipf(const Piece& piece) { return isupper(piece[0]) != 0; }
  static bool is_loaded(const Piece& piece) { return islower(piece[1]) != 0; }
  static bool must_go(const Piece& piece) { return !is_gipf(piece) && !is_loaded(piece); }
  static int worth(const Piece& piece) {
    return is_gipf(piece) ? 2 : (isupper(piece[1]) != 0 ? 0 : 1);
  }
  static Piece own(const StackState& state, char potential) {
    return {"wb"[state.mover], potential};
  }
  static Piece own_gipf(const StackState& state) { return {"WB"[state.mover], ' '}; }

  bool lacks_gipf(const StackState& state, int side, bool counts_covered) const {
    for (const auto& [cell, stack] : state.board) {
      for (size_t i = counts_covered ? 0 : stack.size() - 1; i < stack.size(); ++i) {
        if (is_gipf(stack[i]) && owner(stack[i]) == side) return false;
      }
    }
    return needs_gipf_ && !state.must_enter[side];
  }

  States endings_of_turn(const StackState& state) const {
    States ready;
    States endings;
    if (!lacks_gipf(state, state.mover, false)) take_rows(state, ready);
    for (const StackState& each : ready) {
      if (lacks_gipf(each, 1 - state.mover, false)) {
        endings.insert(each);
      } else {
        play_steps(each, false, endings);
      }
    }
    return endings;
  }

  // Plays the move with any extra pushes around it, and then takes the rows.
  void play_steps(StackState state, bool has_moved, States& endings) const {
    States next;
    const auto centre = state.board.find({0, 0});
    if (centre != state.board.end() && centre->second.back() == own(state, 't')) {
      centre->second.back() = own(state, ' ');
      next.insert(state);
      push(state, own(state, 'T'), next);
      for (const StackState& each : next) play_steps(each, has_moved, endings);
    } else if (!has_moved) {
      enter_pieces(state, next);
      if (!state.must_enter[state.mover]) use_potentials(state, next);
      for (const StackState& each : next) play_steps(each, true, endings);
    } else {
      take_rows(state, endings);
    }
  }

  static void push(const StackState& state, const Piece& piece, States& pushed) {
    if (state.reserve[state.mover] < worth(piece)) return;
    for (const Cells& lane : lanes()) {
      StackState next = state;
      next.reserve[state.mover] -= worth(piece);
      Stack carried{piece};
      for (size_t i = 0; i < lane.size() && !carried.empty(); ++i)
        std::swap(carried, next.board[lane[i]]);
      if (carried.empty()) pushed.insert(next);
    }
  }

  static void enter_pieces(StackState state, States& moved) {
    const int side = state.mover;
    const bool owes_gipf = std::exchange(state.must_enter[side], false);
    if (state.may_enter[side]) push(state, own_gipf(state), moved);
    if (owes_gipf) return;
    state.may_enter[side] = false;
    for (const char kind : std::set(state.hands[side].begin(), state.hands[side].end())) {
      StackState next = state;
      next.hands[side].erase(next.hands[side].find(kind));
      push(next, own(state, kind), moved);
    }
    state.hands[side].clear();
    push(state, own(state, ' '), moved);
  }

  static void use_potentials(const StackState& state, States& moved) {
    for (const Cells& lane : lanes()) {
      for (auto from = lane.begin(); from != lane.end(); ++from) {
        if (!state.board.contains(*from)) continue;
        const Piece& piece = state.board.at(*from).back();
        if (owner(piece) != state.mover || !is_loaded(piece)) continue;
        StackState unloaded = state;
        unloaded.board[*from].back()[1] = ' ';
        send(unloaded, piece[1], Cells(from + 1, lane.end()), moved);
      }
    }
  }

  // Sends a potential of that kind along the spots that lie ahead of it.
  static void send(const StackState& state, char kind, const Cells& ahead, States& moved) {
    const auto land = [&](const Cell& cell, const Piece& piece) {
      StackState next = state;
      next.board[cell].push_back(piece);
      next.reserve[state.mover] -= worth(piece);
      if (next.reserve[state.mover] >= 0) moved.insert(next);
    };
    const Piece used = own(state, static_cast<char>(toupper(kind)));
    const auto is_free = [&](const Cell& cell) { return !state.board.contains(cell); };
    const auto gap = std::ranges::find_if(ahead, is_free);
    if (gap == ahead.begin()) {
      for (auto to = gap; kind == 'y' && to != ahead.end() && is_free(*to); ++to) land(*to, used);
      return;
    }
    if (kind == 'z' && gap != ahead.end()) land(*gap, used);
    const Piece& target = state.board.at(ahead[0]).back();
    if (owner(target) == state.mover || (kind != 'd' && kind != 'p')) return;
    const bool is_single = !is_gipf(target) && target[1] == ' ';
    if (tolower(target[1]) == kind || (kind == 'd' && is_single)) land(ahead[0], used);
    if (kind == 'p' && is_gipf(target)) {
      land(ahead[0], own(state, ' '));
      land(ahead[0], own_gipf(state));
    }
  }

  // Each of the mover's rows, and its core of four or more of the mover's pieces.
  static std::map<Cells, Cells> rows(const StackState& state) {
    std::map<Cells, Cells> found;
    for (const Cells& lane : lanes()) {
      Cells run;
      Cells streak;
      Cells core;
      for (size_t i = 0; i <= lane.size(); ++i) {
        const bool is_held = i < lane.size() && state.board.contains(lane[i]);
        if (is_held && owner(state.board.at(lane[i]).back()) == state.mover) {
          streak.push_back(lane[i]);
        } else {
          streak.clear();
        }
        if (streak.size() >= 4) core = streak;
        if (is_held) {
          run.push_back(lane[i]);
          continue;
        }
        std::ranges::sort(run);
        if (!core.empty()) found[run] = core;
        run.clear();
        core.clear();
      }
    }
    return found;
  }

  void take_rows(const StackState& state, States& endings) const {
    if (lacks_gipf(state, 1 - state.mover, true)) {
      endings.insert(state);
      return;
    }
    const auto top = [&](const Cell& cell) { return state.board.at(cell).back(); };
    bool may_end = true;
    for (const auto& [row, core] : rows(state)) {
      const bool has_loaded_core = std::ranges::any_of(core, is_loaded, top);
      may_end = may_end && !has_loaded_core && std::ranges::none_of(row, must_go, top);
      for (unsigned chosen = 1; chosen < 1U << row.size(); ++chosen) {
        StackState next = state;
        bool is_complete = true;
        bool takes_from_core = false;
        for (size_t i = 0; i < row.size(); ++i) {
          const Piece piece = top(row[i]);
          if ((chosen >> i & 1U) == 0) {
            is_complete = is_complete && !must_go(piece);
            continue;
          }
          takes_from_core = takes_from_core || std::ranges::count(core, row[i]) > 0;
          if (owner(piece) == state.mover) next.reserve[state.mover] += worth(piece);
          next.board[row[i]].pop_back();
          if (next.board[row[i]].empty()) next.board.erase(row[i]);
        }
        if (is_complete && (takes_from_core || !has_loaded_core) &&
            !lacks_gipf(next, state.mover, false))
          take_rows(next, endings);
      }
    }
    if (may_end) endings.insert(state);
  }

  bool needs_gipf_;
};

}  // namespace gipfel::plain
