#include "selfplay/teachers.h"

#include "search/mcts/puct.h"
#include "selfplay/policy_target.h"

namespace gipfel {
namespace {

// This is play's search, which keeps its tree from turn to turn. It samples its turn from the
// policy target, so that a large search makes as many mistakes as a small one. A search mostly
// evaluates the positions after mistakes, and a network that sees none of them forgets them.
template <GameType G>
class PuctTeacher : public PuctPlayer<G> {
 public:
  // The runner makes its batches from many games, so one descent at a time is enough. The policy
  // target's slope is made for mean values.
  static constexpr PuctSettings kSearch{
      .batch = 1, .minimax = false, .tree_reuse = TreeReuse::kAlways, .tree_megabytes = 64};

  PuctTeacher(const GumbelSettings& settings, int64_t simulations)
      : PuctPlayer<G>(kSearch, {.simulations = simulations}), noise_(settings.noise) {}

  void set_simulations(int64_t simulations) { this->set_limits({.simulations = simulations}); }

  void begin_turn(const GameOf<G>& game, Random& random) override {
    random_ = &random;
    PuctPlayer<G>::begin_turn(game, random);
  }

  Choice<G> decide() override {
    Choice<G> decision = PuctPlayer<G>::decide();
    const Tree<G>& tree = this->tree();
    if (decision.proven) return decision;
    float highest = std::numeric_limits<float>::lowest();
    for (const PolicyEntry& entry : policy_target(tree.root())) {
      const float score = portable_log(entry.probability) + noise_ * random_->gumbel();
      if (score > highest) decision.turn = tree.root_turns()[entry.turn];
      highest = std::max(highest, score);
    }
    return decision;
  }

 private:
  float noise_;
  Random* random_ = nullptr;
};

// Gives a search's decisions their training targets. Under playout-cap randomisation (Wu 2019),
// most turns get a quick search and teach no policy.
template <GameType G, typename Search>
class Teacher : public Search {
 public:
  explicit Teacher(const TeacherSettings& settings)
      : Search(settings.gumbel, settings.simulations), settings_(settings) {}

  void begin_turn(const GameOf<G>& game, Random& random) override {
    is_full_ = random.chance(settings_.full_search_share);
    this->set_simulations(is_full_ ? settings_.simulations : settings_.fast_simulations);
    Search::begin_turn(game, random);
  }

  Choice<G> decide() override {
    Choice<G> decision = Search::decide();
    // Gumbel search has a temperature of its own, which the target must not depend on.
    const float prior_power = settings_.search == SelfplaySearch::kPuct
                                  ? 1
                                  : settings_.gumbel.policy_temperature / kUsualTemperature;
    decision.policy =
        is_full_ ? policy_target(this->tree().root(), prior_power) : std::vector<PolicyEntry>();
    return decision;
  }

 private:
  TeacherSettings settings_;
  bool is_full_ = true;
};

}  // namespace

template <GameType G>
std::unique_ptr<Player<G>> make_teacher(const TeacherSettings& settings) {
  if (settings.search == SelfplaySearch::kPuct)
    return std::make_unique<Teacher<G, PuctTeacher<G>>>(settings);
  return std::make_unique<Teacher<G, GumbelPlayer<G>>>(settings);
}

template std::unique_ptr<Player<Gipf>> make_teacher<Gipf>(const TeacherSettings&);
template std::unique_ptr<Player<Potentials>> make_teacher<Potentials>(const TeacherSettings&);

}  // namespace gipfel
