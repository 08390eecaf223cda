#include "harness/cluster/messages.h"

#include "core/text/rules_text.h"

namespace gipfel {

void put_plan(std::string& out, const NumberedPlan& game,
              const std::function<uint64_t(const Contender*)>& number_of) {
  const GamePlan& plan = game.plan;
  put_varint(out, game.index);
  put_sized(out, rules_text(plan.rules));
  for (const Contender* side : plan.sides.items) put_varint(out, number_of(side));
  put(out, plan.seed);
  put(out, plan.opening_seed);
  put_opening(out, plan.opening);
  for (const int turns :
       {plan.opening_turns, plan.sampled_turns, plan.varied_turns, plan.max_turns})
    put_varint(out, turns);
}

NumberedPlan get_plan(ByteReader& reader,
                      const std::function<const Contender*(uint64_t)>& contender) {
  NumberedPlan game;
  GamePlan& plan = game.plan;
  game.index = reader.varint();
  plan.rules = parse_rules(reader.sized());
  for (const Contender*& side : plan.sides.items) side = contender(reader.varint());
  plan.seed = reader.get<uint64_t>();
  plan.opening_seed = reader.get<uint64_t>();
  plan.opening = get_opening(reader);
  for (int* turns : {&plan.opening_turns, &plan.sampled_turns, &plan.varied_turns, &plan.max_turns})
    *turns = static_cast<int>(reader.varint());
  return game;
}

}  // namespace gipfel
