#include "selfplay/teachers.h"

#include "search/mcts/puct.h"

namespace gipfel {
namespace {

// Play's search, which keeps its tree from turn to turn. Its target is Gumbel's improved policy, so
// that a model can go on from either teacher, and it draws its turn from that.
template <GameType G>
class PuctTeacher : public PuctPlayer<G> {
 public:
  // The runner makes its batches from many games, so one probe is enough.
  static constexpr PuctSettings kSearch{
      .batch = 1, .tree_reuse = TreeReuse::kAlways, .tree_megabytes = 64};

  PuctTeacher(const GumbelSettings& settings, int64_t simulations)
      : PuctPlayer<G>(kSearch, {.simulations = simulations}), settings_(settings) {}

  void set_simulations(int64_t simulations) { this->set_limits({.simulations = simulations}); }

  void begin_turn(const GameOf<G>& game, Random& random) override {
    random_ = &random;
    PuctPlayer<G>::begin_turn(game, random);
  }

  Choice<G> decide() override {
    Choice<G> decision = PuctPlayer<G>::decide();
    const Tree<G>& tree = this->tree();
    if (decision.proven) {
      decision.policy = {{proving_edge(tree.root()).turn, 1}};
      return decision;
    }
    const float power = kSearch.policy_temperature / settings_.policy_temperature;
    decision.policy = improved_policy(tree.root(), settings_.value, power).entries;
    float highest = std::numeric_limits<float>::lowest();
    for (const PolicyEntry& entry : decision.policy) {
      const float score = portable_log(entry.probability) + settings_.noise * random_->gumbel();
      if (score > highest) decision.turn = tree.root_turns()[entry.turn];
      highest = std::max(highest, score);
    }
    return decision;
  }

 private:
  GumbelSettings settings_;
  Random* random_ = nullptr;
};

// Playout-cap randomisation (Wu 2019): most turns get a quick search, and teach no policy.
template <GameType G, typename Search>
class Capped : public Search {
 public:
  explicit Capped(const TeacherSettings& settings)
      : Search(settings.gumbel, settings.simulations), settings_(settings) {}

  void begin_turn(const GameOf<G>& game, Random& random) override {
    is_full_ = random.chance(settings_.full_search_share);
    this->set_simulations(is_full_ ? settings_.simulations : settings_.fast_simulations);
    Search::begin_turn(game, random);
  }

  Choice<G> decide() override {
    Choice<G> decision = Search::decide();
    if (!is_full_) decision.policy = std::vector<PolicyEntry>();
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
    return std::make_unique<Capped<G, PuctTeacher<G>>>(settings);
  return std::make_unique<Capped<G, GumbelPlayer<G>>>(settings);
}

template std::unique_ptr<Player<Gipf>> make_teacher<Gipf>(const TeacherSettings&);
template std::unique_ptr<Player<Potentials>> make_teacher<Potentials>(const TeacherSettings&);

}  // namespace gipfel
