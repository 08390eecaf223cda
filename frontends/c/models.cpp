#include "base/text.h"
#include "frontends/c/handles.h"
#include "models/network/policy.h"
#include "models/playing_model.h"

using namespace gipfel;

namespace {

gipfel_model* new_model(const PlayingModel& model, const std::string& name) {
  const std::vector<std::string>& rules = model.learned_rules(false);
  return new gipfel_model{model.evaluator(), name, rules, join(rules, ";")};
}

}  // namespace

gipfel_model* gipfel_model_load(const char* path, gipfel_error* error) {
  return guarded(error, [&] {
    const std::string name = path == nullptr ? kDefaultModel : path;
    return new_model(PlayingModel(name), name);
  });
}

gipfel_model* gipfel_model_read(const void* bytes, size_t size, gipfel_error* error) {
  return guarded(error, [&] {
    const std::string name = "RUN/model.safetensors";
    return new_model(
        PlayingModel(from_tensor_file(decode_safetensors(given_bytes(bytes, size))), name), name);
  });
}

void gipfel_model_free(gipfel_model* model) { delete model; }

const char* gipfel_model_rules(const gipfel_model* model) {
  return model == nullptr ? "" : model->rules.c_str();
}

int gipfel_model_has_learned(const gipfel_model* model, const gipfel_game* game,
                             gipfel_error* error) {
  return guarded(error, [&] {
    return has_learned(given(model).name, given(model).listed_rules, given(game).game.rules()) ? 1
                                                                                               : 0;
  });
}

int gipfel_model_evaluate(const gipfel_model* model, const gipfel_game* game, float* value,
                          float* policy, size_t capacity, gipfel_error* error) {
  return guarded(error, [&] {
    if (given(game).game.winner()) throw Error("the game is over");
    return game->game.visit([&]<GameType G>(const GameOf<G>& each) {
      LeafOf<G> leaf;
      leaf.turns.generate(each.rules(), each.position());
      given(model).evaluator->evaluate_one(leaf);
      if (value != nullptr) *value = leaf.value;
      if (policy != nullptr)
        std::copy_n(policy_of(leaf).begin(), std::min(capacity, leaf.turns.size()), policy);
      return static_cast<int>(leaf.turns.size());
    });
  });
}
