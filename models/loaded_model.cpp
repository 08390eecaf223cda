#include "models/loaded_model.h"

#include <algorithm>
#include <mutex>

#include "core/text/rules_text.h"

namespace gipfel {
namespace {

// Gives each leaf to the shipped file for its game.
class ShippedEvaluator : public Evaluator {
 public:
  ShippedEvaluator(const Model& base, MakeEvaluator make)
      : base_(make(base)), make_(std::move(make)) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    const auto stacked = std::ranges::count_if(leaves, &Leaf::has_potentials);
    if (stacked == 0) return base_->evaluate(leaves);
    if (stacked == std::ssize(leaves)) return for_potentials().evaluate(leaves);
    std::vector sorted(leaves.begin(), leaves.end());
    std::ranges::partition(sorted, &Leaf::has_potentials);
    for_potentials().evaluate(std::span(sorted).first(stacked));
    base_->evaluate(std::span(sorted).subspan(stacked));
  }

  int preferred_batch() const override { return base_->preferred_batch(); }
  bool is_queued() const override { return base_->is_queued(); }

  std::future<void> submit(std::span<Leaf* const> leaves) const override {
    if (std::ranges::none_of(leaves, &Leaf::has_potentials)) return base_->submit(leaves);
    if (std::ranges::all_of(leaves, &Leaf::has_potentials)) return for_potentials().submit(leaves);
    return std::async(
        std::launch::deferred,
        [this, mixed = std::vector(leaves.begin(), leaves.end())] { evaluate(mixed); });
  }

 private:
  const Evaluator& for_potentials() const {
    if (!is_loaded_) {
      const std::lock_guard lock(mutex_);
      if (!potentials_) potentials_ = make_(load_model(default_model_path(true)));
      is_loaded_ = true;
    }
    return *potentials_;
  }

  std::shared_ptr<const Evaluator> base_;
  MakeEvaluator make_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> is_loaded_ = false;
  mutable std::shared_ptr<const Evaluator> potentials_;
};

const std::vector<std::string>& shipped_potentials_rules() {
  static const std::vector<std::string> rules = load_model(default_model_path(true)).rules;
  return rules;
}

}  // namespace

LoadedModel::LoadedModel(const std::string& name)
    : LoadedModel(load_model(model_path(name)), name) {}

LoadedModel::LoadedModel(Model weights, std::string name)
    : name_(std::move(name)), weights_(std::move(weights)) {}

const std::vector<std::string>& LoadedModel::learned_rules(bool with_potentials) const {
  return is_shipped() && with_potentials ? shipped_potentials_rules() : weights_.rules;
}

bool LoadedModel::has_learned(const Rules& rules) const {
  return gipfel::has_learned(name_, weights_.rules, rules);
}

std::shared_ptr<const Evaluator> LoadedModel::evaluator_from(const MakeEvaluator& make) const {
  return is_shipped() ? std::make_shared<ShippedEvaluator>(weights_, make) : make(weights_);
}

bool has_learned(const std::string& name, const std::vector<std::string>& listed,
                 const Rules& rules) {
  const bool is_second_file = is_default_model(name) && rules.has_potentials();
  return std::ranges::count(is_second_file ? shipped_potentials_rules() : listed,
                            rules_text(rules.without_pie())) > 0;
}

}  // namespace gipfel
