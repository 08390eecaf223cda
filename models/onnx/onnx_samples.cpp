#include <nlohmann/json.hpp>

#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "models/network/heads.h"
#include "models/network/plain_inputs.h"
#include "models/onnx/onnx.h"

namespace gipfel {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kGamesEach = 3;
constexpr int kTurnsBetweenSamples = 12;

Json sample(const Rules& rules, Leaf& leaf, const std::vector<float>& outputs) {
  const TurnList& list = leaf.turns;
  read_outputs(outputs.data(), leaf);
  Json turns = Json::array();
  for (size_t i = 0; i < list.size(); ++i) {
    turns.push_back({{"turn", turn_text(list.position(), list[i])},
                     {"after", position_text(play(list.position(), list[i]))},
                     {"logit", leaf.logits[i]},
                     {"routes", Json::array()}});
  }
  for (const Route& route : list.routes())
    turns[route.turn]["routes"].push_back(
        {{"action", static_cast<int>(route.action)}, {"facts", route.facts}});
  const PlainInputs inputs(list.settled());
  return {{"rules", rules_text(rules)},
          {"position", position_text(list.position())},
          {"settled", position_text(list.settled())},
          {"board", inputs.board},
          {"counters", inputs.counters},
          {"value", leaf.value},
          {"fact_weights",
           std::vector(outputs.begin() + kFactOutputs, outputs.begin() + kActionOutputs)},
          {"action_logits", std::vector(outputs.begin() + kActionOutputs, outputs.end())},
          {"turns", turns}};
}

}  // namespace

std::string onnx_samples(const std::function<std::vector<float>(const Position&)>& outputs_of) {
  Json samples = Json::array();
  Random random(1);
  Leaf leaf;
  for (int game = 0; game < 3 * kGamesEach; ++game) {
    const Rules rules = Rules::of(static_cast<RuleSet>(game % 3));
    Position position = rules.start();
    for (int turn = game / 3; !winner(rules, position); ++turn) {
      leaf.turns.generate(rules, position);
      if (turn % kTurnsBetweenSamples == 0 || leaf.turns.settled() != position)
        samples.push_back(sample(rules, leaf, outputs_of(leaf.turns.settled())));
      position = play(position, leaf.turns[random.below(leaf.turns.size())]);
    }
  }
  return Json{{"format", "gipfel-onnx-samples"},
              {"version", kOnnxExportVersion},
              {"samples", samples}}
             .dump() +
         '\n';
}

}  // namespace gipfel
