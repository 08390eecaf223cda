#include "models/shipped_model.h"

#include <algorithm>
#include <mutex>

#include "core/text/rules_text.h"
#include "models/default_model.h"

namespace gipfel {
namespace {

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

}  // namespace

const std::vector<std::string>& shipped_potentials_rules() {
  static const std::vector<std::string> rules = load_model(default_model_path(true)).rules;
  return rules;
}

bool has_learned(const std::vector<std::string>& learned, bool is_shipped, const Rules& rules) {
  const bool by_second_file = is_shipped && rules.has_potentials();
  return std::ranges::count(by_second_file ? shipped_potentials_rules() : learned,
                            rules_text(rules.without_pie())) > 0;
}

std::shared_ptr<const Evaluator> make_shipped_evaluator(const Model& base, MakeEvaluator make) {
  return std::make_shared<ShippedEvaluator>(base, std::move(make));
}

}  // namespace gipfel
