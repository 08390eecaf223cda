#include "models/playing_model.h"

#include "models/default_model.h"
#include "models/line/int8_evaluator.h"
#include "models/shipped_model.h"

namespace gipfel {

PlayingModel::PlayingModel(const std::string& name) : is_shipped_(name == "default") {
  const Path path = model_path(name);
  const Model model = load_model(path);
  require_int8(model, path);
  const auto make = [](const Model& each) { return make_int8_evaluator(each); };
  evaluator_ = is_shipped_ ? make_shipped_evaluator(model, make) : make(model);
  rules_ = model.rules;
}

PlayingModel::PlayingModel(const Model& model, const Path& path) : rules_(model.rules) {
  require_int8(model, path);
  evaluator_ = make_int8_evaluator(model);
}

const std::vector<std::string>& PlayingModel::learned_rules(bool with_potentials) const {
  return is_shipped_ && with_potentials ? shipped_potentials_rules() : rules_;
}

bool PlayingModel::has_learned(const Rules& rules) const {
  return gipfel::has_learned(rules_, is_shipped_, rules);
}

}  // namespace gipfel
