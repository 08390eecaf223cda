#include "base/text.h"
#include "frontends/c/handles.h"
#include "models/default_model.h"
#include "models/line/int8_evaluator.h"
#include "models/model.h"
#include "models/network/policy.h"

using namespace gipfel;

namespace {

gipfel_model* new_model(const Model& model, const Path& path) {
  require_line_model(model, path);
  return new gipfel_model{make_int8_evaluator(model), join(model.rules, ";")};
}

}  // namespace

gipfel_model* gipfel_model_load(const char* path, gipfel_error* error) {
  return guarded(error, [&] {
    const Path file = model_path(path == nullptr ? "default" : path);
    return new_model(load_model(file), file);
  });
}

gipfel_model* gipfel_model_read(const void* bytes, size_t size, gipfel_error* error) {
  return guarded(error, [&] {
    return new_model(from_tensor_file(decode_safetensors(given_bytes(bytes, size))),
                     "RUN/model.safetensors");
  });
}

void gipfel_model_free(gipfel_model* model) { delete model; }

const char* gipfel_model_rules(const gipfel_model* model) {
  return model == nullptr ? "" : model->rules.c_str();
}

int gipfel_model_evaluate(const gipfel_model* model, const gipfel_game* game, float* value,
                          float* policy, size_t capacity, gipfel_error* error) {
  return guarded(error, [&] {
    if (given(game).game.winner()) throw Error("the game is over");
    Leaf leaf;
    leaf.turns.generate(game->game.rules(), game->game.position());
    given(model).evaluator->evaluate(std::array{&leaf});
    if (value != nullptr) *value = leaf.value;
    if (policy != nullptr)
      std::copy_n(policy_of(leaf).begin(), std::min(capacity, leaf.turns.size()), policy);
    return static_cast<int>(leaf.turns.size());
  });
}
