#include "selfplay/game_threads.h"

#include <algorithm>
#include <utility>

#include "selfplay/pie.h"
#include "selfplay/random_opening.h"
#include "selfplay/variety.h"
#include "selfplay/work_sharing.h"

namespace gipfel {

class GameInFlight {
 public:
  virtual ~GameInFlight() = default;

  virtual bool is_over() const = 0;
  // Goes on until a player needs leaves evaluated, or has made its turn or chosen its side.
  virtual std::span<Leaf* const> advance() = 0;
  virtual bool is_thinking() const = 0;
  virtual const Evaluator* evaluator() const = 0;
  virtual double& movers_seconds() = 0;
  virtual PlayedGame&& result() = 0;
};

namespace {

template <GameType G>
class GameInFlightOf : public GameInFlight {
 public:
  GameInFlightOf(uint64_t index, const GamePlan& plan)
      : plan_(plan), random_(plan.seed), game_(plan.rules), may_swap_(plan.rules.pie) {
    played_.index = index;
    players_[Colour::kWhite] = plan.sides[Colour::kWhite]->make_player.make<G>();
    players_[Colour::kBlack] = plan.sides[Colour::kBlack] == plan.sides[Colour::kWhite]
                                   ? players_[Colour::kWhite]
                                   : plan.sides[Colour::kBlack]->make_player.make<G>();
    for (const StackTurn& turn : plan.opening) {
      if (!is_over()) game_.play(turn_in<G>(turn));
    }
    Random opening(plan.opening_seed);
    for (int turn = 0; turn < plan.opening_turns && !is_over(); ++turn)
      game_.play(random_opening_turn(game_, opening));
  }

  bool is_over() const final {
    return played_.fault || game_.winner() || std::ssize(game_.turns()) >= plan_.max_turns;
  }

  std::span<Leaf* const> advance() final {
    try {
      const auto leaves = is_judging() ? judge() : (is_choosing_side() ? guess_side() : search());
      thinking_ = !leaves.empty();
      return leaves;
    } catch (const PlayerFault& fault) {
      played_.fault = Fault{seat(), fault.what()};
      thinking_ = false;
      return {};
    }
  }

  bool is_thinking() const final { return thinking_; }
  const Evaluator* evaluator() const final { return plan_.sides[seat()]->evaluator.get(); }
  double& movers_seconds() final {
    return is_judging() ? judging_seconds_ : played_.seconds[seat()];
  }
  PlayedGame&& result() final {
    played_.game = std::move(game_);
    return std::move(played_);
  }

 private:
  bool is_choosing_side() const { return may_swap_ && !game_.turns().empty(); }
  // Returns the seat of the player who is to act.
  Colour seat() const {
    return is_choosing_side() ? opponent(plan_.rules.first)
                              : played_.colour_of(game_.position().mover);
  }
  bool is_judging() const {
    return may_swap_ && !cannot_judge_[seat()] && players_[seat()]->judge() == Judge::kBySearch;
  }

  std::span<Leaf* const> search() {
    Player<G>& player = *players_[seat()];
    if (!thinking_) player.begin_turn(game_, random_);
    if (const auto leaves = player.next_leaves(); !leaves.empty()) return leaves;
    Choice<G> choice = player.decide();
    const typename G::Turn own = choice.turn;
    if (std::ssize(game_.turns()) < plan_.sampled_turns) {
      sample_turn(choice);
    } else if (std::ssize(game_.turns()) < plan_.varied_turns) {
      choice.turn = variety_.vary(game_, player, choice, random_);
    }
    played_.sampled_moves += choice.turn == own ? 0 : 1;
    make(std::move(choice));
    return {};
  }

  // Advances either of the pie rule's two decisions.
  std::span<Leaf* const> judge() {
    if (!judging_) {
      judging_ = std::make_unique<Judging<G>>(
          plan_.sides[seat()]->make_player,
          is_choosing_side() ? std::vector{game_} : continuations(game_));
    }
    if (const auto leaves = judging_->next_leaves(random_); !leaves.empty()) return leaves;
    if (judging_->has_failed()) {
      cannot_judge_[seat()] = true;
    } else if (is_choosing_side()) {
      choose_side(judging_->favours(plan_.rules.first));
    } else {
      make(judging_->most_even_turn(random_));
    }
    judging_.reset();
    return {};
  }

  std::span<Leaf* const> guess_side() {
    choose_side(players_[seat()]->judge() == Judge::kByCoin && random_.chance(0.5));
    return {};
  }

  void choose_side(bool swaps) {
    played_.swapped = swaps;
    may_swap_ = false;
  }

  void make(Choice<G> choice) {
    game_.play(choice.turn);
    played_.decisions.push_back(std::move(choice));
  }

  void sample_turn(Choice<G>& choice) {
    double left = random_.uniform();
    for (const PolicyEntry& entry : choice.policy) {
      left -= entry.probability;
      if (left >= 0) continue;
      typename G::TurnList list;
      list.generate(game_.rules(), game_.position());
      choice.turn = list[entry.turn];
      return;
    }
  }

  GamePlan plan_;
  Random random_;
  GameOf<G> game_;
  PlayedGame played_;                             // all but the game, until that is over
  ByColour<std::shared_ptr<Player<G>>> players_;  // by seat
  Variety<G> variety_;
  std::unique_ptr<Judging<G>> judging_;
  ByColour<bool> cannot_judge_{};
  double judging_seconds_ = 0;  // The pie rule's decisions do not count as time for turns.
  bool may_swap_;
  bool thinking_ = false;
};

}  // namespace

Pacing pacing_of(const GameSeries& series) {
  // A short series must not land on one thread.
  const uint64_t slots =
      std::clamp<uint64_t>(series.count / thread_count(series.cluster), 1, series.games_in_flight);
  return {static_cast<int>(slots), series.timed};
}

GameThread::GameThread(GameSource& source, const Pacing& pacing)
    : source_(source), is_timed_(pacing.timed), slots_(pacing.games_in_flight) {}

// A device may still be writing to the games' leaves.
GameThread::~GameThread() {
  for (const auto& half : submitted_) {
    for (const Submitted& batch : half) batch.done.wait();
  }
}

bool GameThread::play_batch() {
  if (source_.has_ended()) return false;
  for (size_t half = 0; half < 2; ++half) {
    wait_for(submitted_[half]);
    for (size_t i = half * slots_.size() / 2; i < (half + 1) * slots_.size() / 2; ++i)
      fill_batch_from(slots_[i]);
    submit_batches(submitted_[half]);
  }
  return evaluate_batches() || !submitted_[0].empty() || !submitted_[1].empty();
}

// Plays on, through as many turns and games as it takes to get a leaf.
void GameThread::fill_batch_from(std::unique_ptr<GameInFlight>& slot) {
  while (true) {
    if (!slot || !slot->is_thinking()) {
      if (source_.has_ended() || !ensure_live_game(slot)) return;
    }
    double& seconds = slot->movers_seconds();
    if (is_timed_) clock_.lap();
    const auto leaves = slot->advance();
    if (is_timed_) seconds += clock_.lap();
    if (leaves.empty()) continue;
    Batch& batch = batch_for(slot->evaluator());
    for (Leaf* leaf : leaves) {
      batch.leaves.push_back(leaf);
      batch.clocks.push_back(&seconds);
    }
    return;
  }
}

bool GameThread::ensure_live_game(std::unique_ptr<GameInFlight>& slot) {
  while (!slot || slot->is_over()) {
    if (slot) {
      source_.hand_in(slot->result());
      slot.reset();
      --live_games_;
    }
    const auto next = source_.next(live_games_ == 0);
    if (!next || source_.has_ended()) return false;
    with_game_type(next->plan.rules, [&]<GameType G>(G) {
      slot = std::make_unique<GameInFlightOf<G>>(next->index, next->plan);
    });
    ++live_games_;
  }
  return true;
}

GameThread::Batch& GameThread::batch_for(const Evaluator* evaluator) {
  const auto found = std::ranges::find(batches_, evaluator, &Batch::evaluator);
  return found != batches_.end() ? *found : batches_.emplace_back(Batch{evaluator, {}, {}});
}

// Returns whether there was anything to evaluate.
bool GameThread::evaluate_batches() {
  bool any = false;
  for (Batch& batch : batches_) {
    if (batch.leaves.empty()) continue;
    any = true;
    if (is_timed_) clock_.lap();
    batch.evaluator->evaluate(batch.leaves);
    if (is_timed_) charge_lap(batch.clocks);
    batch.leaves.clear();
    batch.clocks.clear();
  }
  return any;
}

void GameThread::submit_batches(std::vector<Submitted>& submitted) {
  for (Batch& batch : batches_) {
    if (batch.leaves.empty() || !batch.evaluator->is_queued()) continue;
    submitted.push_back({batch.evaluator->submit(batch.leaves), std::exchange(batch.clocks, {})});
    batch.leaves.clear();
  }
}

void GameThread::wait_for(std::vector<Submitted>& submitted) {
  while (!submitted.empty()) {
    Submitted batch = std::move(submitted.back());
    submitted.pop_back();
    if (is_timed_) clock_.lap();
    batch.done.get();
    if (is_timed_) charge_lap(batch.clocks);
  }
}

void GameThread::charge_lap(std::span<double* const> clocks) {
  const double share = clock_.lap() / static_cast<double>(clocks.size());
  for (double* seconds : clocks) *seconds += share;
}

void play_games(GameSource& source, const Pacing& pacing, const ParallelFor& parallel) {
  (parallel ? parallel : on_idle_threads)(thread_count(), [&](size_t /*thread*/) {
    try {
      for (GameThread games(source, pacing); games.play_batch();) {
      }
    } catch (...) {
      source.end();
      throw;
    }
  });
}

}  // namespace gipfel
