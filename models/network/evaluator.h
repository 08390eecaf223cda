#pragma once

#include <future>
#include <span>
#include <vector>

#include "core/potentials/stack_game.h"

namespace gipfel {

// A search divides a network's logits by a temperature. This one suits a model that states none,
// and the searches' own settings are given for such a model.
inline constexpr float kUsualTemperature = 2.5F;
inline constexpr auto kTemperatureKey = "policy_temperature";

// A leaf is a position that awaits evaluation, in a game that is not over. Every leaf is a LeafOf
// one of the two games, and one batch can hold both. A leaf that needs only a value lists no turns.
class Leaf {
 public:
  std::vector<float> logits;              // Each turn has one logit.
  float value = 0;                        // The value is for the mover, from -1 to 1.
  float temperature = kUsualTemperature;  // This is the one that suits the network.
  // The evaluator sets this if it gives a value alone much sooner than with logits.
  bool has_quick_value = false;

  // Returns what brings the logits to the scale of a network with the usual temperature.
  float logit_scale() const { return kUsualTemperature / temperature; }
  bool has_potentials() const { return has_potentials_; }
  // The leaf must belong to game G.
  template <GameType G>
  const G::TurnList& turns_of() const;
  // Calls `work` with the leaf's list of turns.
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
  // The evaluator needs about this many leaves at once to run at full speed.
  virtual int preferred_batch() const = 0;

  // Whether leaves queue for a device. Then `preferred_batch` is for all threads together, and
  // `submit` returns at once.
  virtual bool is_queued() const { return false; }
  // The leaves must be left alone until the future is ready. An invalid future means that they are
  // already evaluated.
  virtual std::future<void> submit(std::span<Leaf* const> leaves) const {
    evaluate(leaves);
    return {};
  }
};

}  // namespace gipfel
