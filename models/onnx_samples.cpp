#include <nlohmann/json.hpp>

#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "models/inference.h"
#include "models/network/heads.h"
#include "models/network/plain_inputs.h"
#include "models/onnx_export.h"

namespace gipfel {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kGamesEach = 3;
constexpr int kTurnsBetweenSamples = 12;
constexpr size_t kMaxSampleTurns = 500;

Json encoding_json(const ActionEncoding& encoding) {
  return {{"action", static_cast<int>(encoding.action)}, {"facts", encoding.move_features}};
}
Json encoding_json(const StackActionEncoding& encoding) {
  return {{"actions", std::vector(encoding.actions().begin(), encoding.actions().end())},
          {"facts", encoding.move_features}};
}

template <GameType G>
Json sample(const Model& model, const Rules& rules, LeafOf<G>& leaf) {
  const auto& list = leaf.turns;
  const std::vector<float> outputs = float_outputs(model, list.settled());
  read_outputs(outputs.data(), leaf);
  Json turns = Json::array();
  for (size_t i = 0; i < list.size(); ++i) {
    turns.push_back({{"turn", turn_text(list.position(), list[i])},
                     {"after", position_text(play(list.position(), list[i]))},
                     {"logit", leaf.logits[i]},
                     {"routes", Json::array()}});
  }
  for (const auto& encoding : list.encodings())
    turns[encoding.turn]["routes"].push_back(encoding_json(encoding));
  const PlainInputs inputs(list.settled());
  Json found{{"rules", rules_text(rules)},
             {"position", position_text(list.position())},
             {"settled", position_text(list.settled())},
             {kBoardInput, inputs.board},
             {kCountersInput, inputs.counters}};
  const bool potentials = model.shape.potentials;
  if (potentials) {
    const StackInputs more(list.settled());
    found.update({{kStacksInput, more.stacks}, {kPotentialsInput, more.counters}});
  }
  found[kValueName] = leaf.value;
  for (int feature = 0; feature < move_feature_count(potentials); ++feature)
    found[kMoveFeatureWeightsName].push_back(outputs[move_feature_output(feature)]);
  for (int action = 0; action < action_count(potentials); ++action)
    found[kActionLogitsName].push_back(outputs[action_output(action)]);
  found["turns"] = std::move(turns);
  return found;
}

// Pushing a single gives up the potentials in hand, so this avoids it while the mover has any.
template <GameType G>
G::Turn random_turn(const typename G::TurnList& list, Random& random) {
  const StackPosition position = list.position();
  for (int tries = 1;; ++tries) {
    const auto turn = list[random.below(list.size())];
    const Step move = stack_turn(turn).move();
    const bool is_single = move.is_push() && move.type() == PieceType::kSingle;
    if (!is_single || total(position.hands[position.mover]) == 0 || tries == 8) return turn;
  }
}

template <GameType G>
Json samples_of(const Model& model, const std::vector<RuleSet>& bases) {
  Json samples = Json::array();
  Random random(1);
  LeafOf<G> leaf;
  for (size_t game = 0; game < bases.size() * kGamesEach; ++game) {
    const Rules rules = Rules::of(bases[game % bases.size()]);
    auto position = G::start(rules);
    for (size_t turn = game / bases.size(); !winner(rules, position); ++turn) {
      leaf.turns.generate(rules, position);
      const auto has_extra_push = [](const auto& each) { return stack_turn(each).step_count > 1; };
      const bool is_wanted = turn % kTurnsBetweenSamples == 0 || leaf.turns.settled() != position ||
                             std::ranges::any_of(leaf.turns.turns(), has_extra_push);
      if (is_wanted && leaf.turns.size() <= kMaxSampleTurns)
        samples.push_back(sample(model, rules, leaf));
      position = play(position, random_turn<G>(leaf.turns, random));
    }
  }
  return samples;
}

}  // namespace

std::string onnx_samples(const Model& model) {
  using enum RuleSet;
  return Json{{"format", "gipfel-onnx-samples"},
              {"version", onnx_export_version(model.shape)},
              {"samples", model.shape.potentials
                              ? samples_of<Potentials>(model, {kUltimate})
                              : samples_of<Gipf>(model, {kBasic, kStandard, kTournament})}}
             .dump() +
         '\n';
}

}  // namespace gipfel
