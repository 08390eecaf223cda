#pragma once

#include <functional>
#include <memory>

#include "models/model.h"
#include "models/network/evaluator.h"

// The shipped model is two files. The one for potentials is read only when a game needs it.
namespace gipfel {

// What that one has learned, each as rules_text.
const std::vector<std::string>& shipped_potentials_rules();
// `learned` is what the model's file lists.
bool has_learned(const std::vector<std::string>& learned, bool is_shipped, const Rules& rules);

using MakeEvaluator = std::function<std::shared_ptr<const Evaluator>(const Model&)>;
// `base` is the first file's.
std::shared_ptr<const Evaluator> make_shipped_evaluator(const Model& base, MakeEvaluator make);

}  // namespace gipfel
