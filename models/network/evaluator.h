#pragma once

#include <future>
#include <span>
#include <vector>

#include "core/potentials/stack_game.h"

namespace gipfel {

// A position that awaits the network's opinion. The game must not be over. It is always a LeafOf
// some game, so that one batch can hold both. If only its value is wanted, it lists no turns.
class Leaf {
 public:
  std::vector<float> logits;  // one for each turn
  float value = 0;            // for the mover, from -1 to 1

  bool has_potentials() const { return has_potentials_; }
  // It must be of that game.
  template <GameType G>
  const G::TurnList& turns_of() const;
  // Calls `work` with its list of turns.
  decltype(auto) visit(const auto& work) const {
    return has_potentials_ ? work(turns_of<Potentials>()) : work(turns_of<Gipf>());
  }

 protected:
  explicit Leaf(bool has_potentials) : has_potentials_(has_potentials) {}

 private:
  bool has_potentials_;
};

template <GameType G>
struct LeafOf : Leaf {
  LeafOf() : Leaf(std::same_as<G, Potentials>) {}

  G::TurnList turns;
};

template <GameType G>
const G::TurnList& Leaf::turns_of() const {
  return static_cast<const LeafOf<G>&>(*this).turns;
}

// Any number of threads may share one evaluator.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // Fills in each leaf's logits and value.
  virtual void evaluate(std::span<Leaf* const> leaves) const = 0;
  void evaluate_one(Leaf& leaf) const { evaluate(std::array{&leaf}); }
  // About how many leaves at once it takes to run at full speed.
  virtual int preferred_batch() const = 0;

  // Whether leaves queue for a device. Then `preferred_batch` is for all threads together, and
  // `submit` returns at once.
  virtual bool is_queued() const { return false; }
  // The leaves must be left alone until the future is ready. With no future, they are done.
  virtual std::future<void> submit(std::span<Leaf* const> leaves) const {
    evaluate(leaves);
    return {};
  }
};

}  // namespace gipfel
