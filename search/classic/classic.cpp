#include "search/classic/classic.h"

#include <algorithm>

namespace gipfel {
namespace {

constexpr int kInfinity = 2 * kClassicWin;
constexpr int64_t kNodesBetweenPolls = 256;

struct TableEntry {
  uint64_t key = 0;
  int32_t score = 0;
  uint16_t best_turn = 0;
  int8_t depth = 0;
  bool is_lower_bound : 1 = false;
  bool is_upper_bound : 1 = false;
};

struct OrderedTurn {
  int rank;
  uint32_t index;
};

// The history heuristic counts cutoffs for each push, and for each spot where a potential ends.
constexpr size_t kHistorySize = kPushCount + 1 + 64;
size_t history_index(Turn turn) { return static_cast<size_t>(turn.push()); }
size_t history_index(const StackTurn& turn) {
  const Step move = turn.move();
  if (move.is_use()) return kPushCount + 1 + static_cast<size_t>(move.to());
  return move.is_push() ? static_cast<size_t>(move.push()) : kPushCount;
}

}  // namespace

template <GameType G>
class ClassicAlphaBeta {
  using Position = G::Position;
  using Turn = G::Turn;

  struct Frame {
    G::TurnList turns;
    std::vector<OrderedTurn> order;
  };

 public:
  ClassicAlphaBeta(const Rules& rules, int depth)
      : rules_(rules),
        score_(rules),
        table_(size_t{1} << std::min(5 + 2 * depth, 21)),
        frames_(depth + 1) {}

  // Searches one depth, and reorders `turns` for the next. Returns nothing if it was stopped.
  std::optional<ClassicResult<G>> search_root(const Position& position, std::vector<Turn>& turns,
                                              int depth, const std::function<bool()>& should_stop) {
    should_stop_ = depth > 1 ? should_stop : nullptr;
    stopped_ = false;
    ClassicResult<G> result{{}, -kInfinity, depth, 0};
    for (auto turn = turns.begin(); turn != turns.end(); ++turn) {
      const Position after = play(position, *turn);
      // A window just below the best so far finds ties exactly.
      const int floor = result.score - 1;
      if (turn != turns.begin() && -search(after, depth - 1, -floor - 1, -floor) <= floor) continue;
      const int score = -search(after, depth - 1, -kInfinity, -floor);
      if (score < result.score) continue;
      if (score > result.score) result.best_turns.clear();
      result.score = score;
      result.best_turns.push_back(*turn);
      std::rotate(turns.begin(), turn, turn + 1);
    }
    result.nodes = nodes_;
    if (stopped_) return std::nullopt;
    return result;
  }

 private:
  int horizon_score(const Position& position) {
    if (const auto won = winner(rules_, position))
      return *won == position.mover ? kClassicWin : -kClassicWin;
    if (!has_row(position.own(), rules_.row_length)) return score_(position);
    int best = -kInfinity;
    for (const auto taken : takes_.find(rules_, position)) {
      Position settled = position;
      take(settled, taken);
      if (rules_.is_beaten(settled, opponent(position.mover))) return kClassicWin - 1;
      best = std::max(best, score_(settled));
    }
    return best;
  }

  void rank_turns(const Position& position, Frame& frame, int depth, uint32_t hash_turn) {
    frame.order.clear();
    for (const auto& encoding : frame.turns.encodings()) {
      if (encoding.turn != frame.order.size())
        continue;  // This encoding leads to a turn that is already ranked.
      const Turn turn = frame.turns[encoding.turn];
      const int gain = encoding.move_features[kCaptured] + encoding.move_features[kGipfsCaptured] -
                       encoding.move_features[kExposed] - encoding.move_features[kGipfsExposed];
      int rank = gain * (1 << 24) + std::min(history(position, turn), (1 << 16) - 1);
      if (depth > 1) rank -= score_(play(position, turn));
      if (depth > 1 && turn == killers_[depth]) rank += 1 << 22;
      frame.order.push_back({encoding.turn == hash_turn ? 1 << 30 : rank, encoding.turn});
    }
  }

  int& history(const Position& position, const Turn& turn) {
    return history_[position.mover][history_index(turn)];
  }

  // Runs a fail-soft principal variation search.
  int search(const Position& position, int depth, int alpha, int beta) {
    if (depth == 0) return horizon_score(position);
    if (++nodes_ % kNodesBetweenPolls == 0 && should_stop_ && should_stop_()) stopped_ = true;
    if (stopped_) return 0;

    const uint64_t key = position.hash();
    TableEntry& entry = table_[key & (table_.size() - 1)];
    // A deeper entry would be a better guess, but not this depth's score.
    if (entry.key == key && entry.depth == depth &&
        ((entry.is_lower_bound && (entry.is_upper_bound || entry.score >= beta)) ||
         (entry.is_upper_bound && entry.score <= alpha))) {
      return entry.score;
    }
    Frame& frame = frames_[depth];
    frame.turns.generate(rules_, position);
    if (frame.turns.size() == 0) return -kClassicWin - depth;
    if (frame.turns.winning_turn()) return kClassicWin + depth - 1;
    rank_turns(position, frame, depth, entry.key == key ? entry.best_turn : ~0U);

    int best = -kInfinity;
    uint32_t best_turn = 0;
    for (auto next = frame.order.begin(); next != frame.order.end() && best < beta; ++next) {
      if (depth > 1 || next - frame.order.begin() < 3) {
        std::iter_swap(next,
                       std::ranges::max_element(next, frame.order.end(), {}, &OrderedTurn::rank));
      }
      const Turn turn = frame.turns[next->index];
      if (!classic_allows(position, turn)) continue;
      const Position after = play(position, turn);
      const int floor = std::max(alpha, best);
      const bool uses_null_window = best > -kInfinity && depth > 1 && beta > floor + 1;
      int score = -search(after, depth - 1, uses_null_window ? -floor - 1 : -beta, -floor);
      if (uses_null_window && score > floor && score < beta)
        score = -search(after, depth - 1, -beta, -floor);
      if (score > best) {
        best = score;
        best_turn = next->index;
      }
    }
    if (stopped_) return 0;  // A search that resumes must find no false score in the table.
    if (best >= beta) {
      killers_[depth] = frame.turns[best_turn];
      history(position, killers_[depth]) += 1;
    }
    entry = {key,          best,       static_cast<uint16_t>(best_turn), static_cast<int8_t>(depth),
             best > alpha, best < beta};
    return best;
  }

  Rules rules_;
  ClassicScore score_;
  std::function<bool()> should_stop_;
  std::vector<TableEntry> table_;
  std::vector<Frame> frames_;  // indexed by the remaining depth
  G::TakeFinder takes_;
  std::array<Turn, kMaxClassicDepth + 1> killers_{};
  ByColour<std::array<int, kHistorySize>> history_;
  int64_t nodes_ = 0;
  bool stopped_ = false;
};

template <GameType G>
ClassicSearch<G>::ClassicSearch(const Rules& rules, const G::Position& position, int max_depth,
                                std::span<const typename G::Turn> only)
    : position_(position),
      max_depth_(max_depth),
      alpha_beta_(std::make_unique<ClassicAlphaBeta<G>>(rules, max_depth)) {
  list_.generate(rules, position);
  if (!only.empty()) {
    list_.keep_only(only);
    if (list_.size() == 0) throw Error("the position has too many turns to search those");
  }
  for (const auto& turn : list_.turns()) {
    if (!only.empty() || classic_allows(position, turn)) ordered_turns_.push_back(turn);
  }
}

template <GameType G>
ClassicSearch<G>::~ClassicSearch() = default;

template <GameType G>
bool ClassicSearch<G>::deepen(const std::function<bool()>& should_stop) {
  auto deeper = alpha_beta_->search_root(position_, ordered_turns_, result_.depth + 1, should_stop);
  if (!deeper) return false;
  result_ = std::move(*deeper);
  // Ties keep the generator's order, so that a change to move ordering changes no game.
  std::ranges::sort(result_.best_turns, {}, [&](const auto& turn) { return list_.find(turn); });
  return true;
}

template <GameType G>
void ClassicPlayer<G>::begin_turn(const GameOf<G>& game, Random& random) {
  const ClassicResult<G> result = classic_search<G>(
      game.rules(), game.position(), depth_, [this] { return stop_ != nullptr && stop_->load(); });
  decision_.turn = result.best_turns[random.below(result.best_turns.size())];
  score_ = result.score;
}

template <GameType G>
float ClassicPlayer<G>::judgement(const Decision& /*decision*/) const {
  return std::clamp(static_cast<float>(score_) / kClassicWin, -1.0F, 1.0F);
}

template class ClassicSearch<Gipf>;
template class ClassicSearch<Potentials>;
template class ClassicPlayer<Gipf>;
template class ClassicPlayer<Potentials>;

}  // namespace gipfel
