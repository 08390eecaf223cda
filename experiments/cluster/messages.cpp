#include "experiments/cluster/messages.h"

#include "core/text/rules_text.h"
#include "selfplay/turn_bytes.h"

namespace gipfel {
namespace {

constexpr uint8_t kHasValue = 1;
constexpr uint8_t kIsProven = 2;

void put_decision(std::string& out, const Decision& decision) {
  put<uint8_t>(out, (decision.value ? kHasValue : 0) | (decision.proven ? kIsProven : 0));
  if (decision.value) put(out, *decision.value);
  put_varint(out, decision.simulations);
  put_varint(out, decision.policy.size());
  for (const PolicyEntry& entry : decision.policy) {
    put_turn(out, entry.turn);
    put(out, entry.probability);
  }
}

Decision get_decision(ByteReader& reader, Turn turn) {
  Decision decision;
  decision.turn = turn;
  const auto flags = reader.get<uint8_t>();
  decision.proven = (flags & kIsProven) != 0;
  if ((flags & kHasValue) != 0) decision.value = reader.get<float>();
  decision.simulations = static_cast<int64_t>(reader.varint());
  decision.policy.resize(reader.varint());
  for (PolicyEntry& entry : decision.policy) {
    entry.turn = get_unchecked_turn(reader);
    entry.probability = reader.get<float>();
  }
  return decision;
}

}  // namespace

void put_plan(std::string& out, const NumberedPlan& game,
              const std::function<uint64_t(const Contender*)>& number_of) {
  const GamePlan& plan = game.plan;
  put_varint(out, game.index);
  put_sized(out, rules_text(plan.rules));
  for (const Contender* side : plan.sides.items) put_varint(out, number_of(side));
  put(out, plan.seed);
  put(out, plan.opening_seed);
  for (const int turns : {plan.opening_turns, plan.sampled_turns, plan.max_turns})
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
  for (int* turns : {&plan.opening_turns, &plan.sampled_turns, &plan.max_turns})
    *turns = static_cast<int>(reader.varint());
  return game;
}

void put_played_game(std::string& out, const PlayedGame& played) {
  put_varint(out, played.index);
  put_turns(out, played, put_decision);
  for (const double seconds : played.seconds.items) put(out, seconds);
  put_varint(out, played.departures);
  put<uint8_t>(out, played.fault ? 1 : 0);
  if (!played.fault) return;
  put(out, static_cast<uint8_t>(played.fault->side));
  put_sized(out, played.fault->message);
}

PlayedGame get_played_game(ByteReader& reader, const GameSeries& series) {
  PlayedGame played;
  played.index = reader.varint();
  played.game = Game(series.plan(played.index).rules);
  const uint64_t opening_turns = reader.varint();
  const uint64_t turns = reader.varint();
  for (uint64_t i = 0; i < turns; ++i) {
    const Turn turn = get_unchecked_turn(reader);
    if (i >= opening_turns) played.decisions.push_back(get_decision(reader, turn));
    played.game.play(turn);
  }
  for (double& seconds : played.seconds.items) seconds = reader.get<double>();
  played.departures = static_cast<int>(reader.varint());
  if (reader.get<uint8_t>() != 0) {
    const auto side = static_cast<Colour>(reader.get<uint8_t>());
    played.fault = Fault{side, std::string(reader.sized())};
  }
  return played;
}

}  // namespace gipfel
