#include "selfplay/game_codec.h"

#include <cmath>

#include "core/records/record.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

constexpr float kValueUnit = 32767;

// A turn takes one byte, or a few more if it takes pieces.
constexpr uint8_t kTurnPushBits = 63;
constexpr uint8_t kTurnGipfBit = 64;
constexpr uint8_t kTurnTakesBit = 128;

void put_turn(std::string& out, Turn turn) {
  put<uint8_t>(out, static_cast<uint8_t>(turn.push()) | (turn.enters_gipf() ? kTurnGipfBit : 0) |
                        (turn.takes() ? kTurnTakesBit : 0));
  if (!turn.takes()) return;
  put_varint(out, turn.taken_before());
  put_varint(out, turn.taken_after());
}

Turn get_unchecked_turn(ByteReader& reader, Gipf /*game*/) {
  const auto code = reader.get<uint8_t>();
  if ((code & kTurnPushBits) > kPushCount) throw Error("it holds an illegal turn");
  const Bitboard before = (code & kTurnTakesBit) != 0 ? reader.varint() & kAllSpots : 0;
  const Bitboard after = (code & kTurnTakesBit) != 0 ? reader.varint() & kAllSpots : 0;
  return {before, static_cast<Push>(code & kTurnPushBits), (code & kTurnGipfBit) != 0, after};
}

// With potentials, the first byte counts the steps in place of the push.
void put_turn(std::string& out, const StackTurn& turn) {
  put<uint8_t>(out, turn.step_count | (turn.takes() ? kTurnTakesBit : 0));
  for (const Step step : turn.steps()) put(out, step.code());
  if (!turn.takes()) return;
  for (const Take taken : {turn.before, turn.after}) {
    put_varint(out, taken.spots);
    put_varint(out, taken.beneath);
  }
}

StackTurn get_unchecked_turn(ByteReader& reader, Potentials /*game*/) {
  const auto code = reader.get<uint8_t>();
  const size_t steps = code % kTurnTakesBit;
  if (steps > StackTurn::kMostSteps) throw Error("it holds an illegal turn");
  StackTurn turn;
  for (size_t i = 0; i < steps; ++i) turn.add(Step(reader.get<uint16_t>()));
  if ((code & kTurnTakesBit) == 0) return turn;
  for (Take* taken : {&turn.before, &turn.after}) {
    taken->spots = reader.varint() & kAllSpots;
    taken->beneath = static_cast<uint32_t>(reader.varint());
  }
  return turn;
}

// Returns the turn's index in the list.
template <GameType G>
uint32_t get_legal_turn(ByteReader& reader, const typename G::TurnList& legal) {
  const auto index = legal.find(get_unchecked_turn(reader, G()));
  if (!index) throw Error("it holds an illegal turn");
  return static_cast<uint32_t>(*index);
}

// Here and below, `legal` is null in the exact encoding. A shard spells out a policy's turns, so
// that it outlasts a change to the move generator's order.
// Its value, where the player gave none, is the game's `outcome` for the mover.
void put_decision(std::string& out, const Decision& decision, const auto* legal, float outcome) {
  const bool is_exact = legal == nullptr;
  if (is_exact) {
    put(out, decision.value.value_or(NAN));
  } else {
    put(out, static_cast<int16_t>(std::lround(decision.value.value_or(outcome) * kValueUnit)));
  }
  put_varint(out, 2 * static_cast<uint64_t>(decision.simulations) + (decision.proven ? 1 : 0));
  put_varint(out, decision.policy.size());
  for (const PolicyEntry& entry : decision.policy) {
    if (is_exact) {
      put_varint(out, entry.turn);
      put(out, entry.probability);
    } else {
      put_turn(out, (*legal)[entry.turn]);
      // The square root spends the byte's precision on small shares, where the loss is most
      // sensitive.
      put(out, static_cast<uint8_t>(std::max(1.0F, std::sqrt(entry.probability) * 255 + 0.5F)));
    }
  }
}

template <GameType G>
Decision get_decision(ByteReader& reader, const typename G::TurnList* legal) {
  const bool is_exact = legal == nullptr;
  Decision decision;
  const float value = is_exact
                          ? reader.get<float>()
                          : std::max(-1.0F, static_cast<float>(reader.get<int16_t>()) / kValueUnit);
  if (!std::isnan(value)) decision.value = value;
  const uint64_t search = reader.varint();
  decision.simulations = static_cast<int64_t>((search / 2) & 0xFFFFFFFF);
  decision.proven = search % 2 != 0;
  const uint64_t entries = reader.varint();
  if (!is_exact && entries > legal->size())
    throw Error("a policy has more turns than its position");
  decision.policy.resize(entries);
  for (PolicyEntry& entry : decision.policy) {
    if (is_exact) {
      entry.turn = static_cast<uint32_t>(reader.varint());
      entry.probability = reader.get<float>();
    } else {
      entry.turn = get_legal_turn<G>(reader, *legal);
      const float root = std::max(1.0F, static_cast<float>(reader.get<uint8_t>())) / 255;
      entry.probability = root * root;
    }
  }
  return decision;
}

template <GameType G>
void put_turns(std::string& out, const GameOf<G>& game, std::span<const Decision> decisions,
               GameEncoding encoding) {
  const size_t opening_turns = game.turns().size() - decisions.size();
  put_varint(out, opening_turns);
  put_varint(out, game.turns().size());
  typename G::TurnList list;
  const auto* const legal = encoding == GameEncoding::kShard ? &list : nullptr;
  ByColour<float> outcomes{};
  if (const auto won = game.winner()) {
    outcomes[*won] = 1;
    outcomes[opponent(*won)] = -1;
  }
  for (size_t i = 0; i < game.turns().size(); ++i) {
    put_turn(out, game.turns()[i]);
    if (i < opening_turns) continue;
    const Decision& decision = decisions[i - opening_turns];
    if (legal != nullptr && !decision.policy.empty())
      list.generate(game.rules(), game.positions()[i]);
    put_decision(out, decision, legal, outcomes[game.positions()[i].mover]);
  }
}

template <GameType G>
void get_turns(ByteReader& reader, PlayedGame& played, GameEncoding encoding,
               const OnDecision& on_decision) {
  const uint64_t opening_turns = reader.varint();
  const uint64_t turns = reader.varint();
  if (turns > kMaxRecordTurns) throw Error("a game is longer than {} turns", kMaxRecordTurns);
  const bool is_exact = encoding == GameEncoding::kExact;
  const GameOf<G>& game = played.game.as<G>();
  typename G::TurnList list;
  for (uint64_t i = 0; i < turns; ++i) {
    if (!is_exact) list.generate(game.rules(), game.position());
    const auto turn =
        is_exact ? get_unchecked_turn(reader, G()) : list[get_legal_turn<G>(reader, list)];
    if (i >= opening_turns) {
      played.decisions.push_back(get_decision<G>(reader, is_exact ? nullptr : &list));
      if constexpr (std::same_as<G, Gipf>) {
        if (!is_exact && on_decision) on_decision(played, list);
      }
    }
    played.game.play(stack_turn(turn));
  }
}

}  // namespace

void put_game(std::string& out, const PlayedGame& played, GameEncoding encoding) {
  put_varint(out, played.index);
  put_sized(out, rules_text(played.game.rules()));
  played.game.visit([&](const auto& game) { put_turns(out, game, played.decisions, encoding); });
  if (encoding == GameEncoding::kShard) return;
  for (const double seconds : played.seconds.items) put(out, seconds);
  put_varint(out, played.sampled_moves);
  put<uint8_t>(out, played.swapped ? 1 : 0);
  put<uint8_t>(out, played.fault ? 1 : 0);
  if (!played.fault) return;
  put(out, static_cast<uint8_t>(played.fault->side));
  put_sized(out, played.fault->message);
}

PlayedGame get_game(ByteReader& reader, GameEncoding encoding, const OnDecision& on_decision) {
  PlayedGame played;
  played.index = reader.varint();
  played.game = AnyGame(parse_rules(reader.sized()));
  with_game_type(played.game.rules(),
                 [&]<GameType G>(G) { get_turns<G>(reader, played, encoding, on_decision); });
  if (encoding == GameEncoding::kShard) return played;
  for (double& seconds : played.seconds.items) seconds = reader.get<double>();
  played.sampled_moves = static_cast<int>(reader.varint());
  played.swapped = reader.get<uint8_t>() != 0;
  if (reader.get<uint8_t>() != 0) {
    const auto side = static_cast<Colour>(reader.get<uint8_t>());
    played.fault = Fault{side, std::string(reader.sized())};
  }
  return played;
}

void put_opening(std::string& out, std::span<const StackTurn> turns) {
  put_varint(out, turns.size());
  for (const StackTurn& turn : turns) put_turn(out, turn);
}

std::vector<StackTurn> get_opening(ByteReader& reader) {
  std::vector<StackTurn> turns;
  for (uint64_t left = reader.varint(); left > 0; --left)
    turns.push_back(get_unchecked_turn(reader, Potentials()));
  return turns;
}

}  // namespace gipfel
