#include "selfplay/game_codec.h"

#include <cmath>

#include "core/records/record.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

constexpr float kValueUnit = 32767;

// A turn in one byte, or a few more if it takes pieces.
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

Turn get_unchecked_turn(ByteReader& reader) {
  const auto code = reader.get<uint8_t>();
  if ((code & kTurnPushBits) > kPushCount) throw Error("it holds an illegal turn");
  const Bitboard before = (code & kTurnTakesBit) != 0 ? reader.varint() & kAllSpots : 0;
  const Bitboard after = (code & kTurnTakesBit) != 0 ? reader.varint() & kAllSpots : 0;
  return {before, static_cast<Push>(code & kTurnPushBits), (code & kTurnGipfBit) != 0, after};
}

// Only a shard's reader has these.
struct LegalTurns {
  TurnList list;
  std::vector<uint32_t> found;  // the index of each turn that has been read in this position
};

Turn get_turn(ByteReader& reader, std::optional<LegalTurns>& legal) {
  const Turn turn = get_unchecked_turn(reader);
  if (!legal) return turn;
  const auto index = legal->list.find(turn);
  if (!index) throw Error("it holds an illegal turn");
  legal->found.push_back(static_cast<uint32_t>(*index));
  return legal->list[*index];
}

void put_decision(std::string& out, const Decision& decision, bool is_exact) {
  if (is_exact) {
    put(out, decision.value.value_or(NAN));
  } else {
    put(out, static_cast<int16_t>(std::lround(decision.value.value_or(0) * kValueUnit)));
  }
  put_varint(out, 2 * static_cast<uint64_t>(decision.simulations) + (decision.proven ? 1 : 0));
  put_varint(out, decision.policy.size());
  for (const PolicyEntry& entry : decision.policy) {
    put_turn(out, entry.turn);
    if (is_exact) {
      put(out, entry.probability);
    } else {
      // The root spends the byte's precision on small shares, where the loss is most sensitive.
      put(out, static_cast<uint8_t>(std::max(1.0F, std::sqrt(entry.probability) * 255 + 0.5F)));
    }
  }
}

Decision get_decision(ByteReader& reader, Turn turn, std::optional<LegalTurns>& legal) {
  Decision decision;
  decision.turn = turn;
  const float value = legal
                          ? std::max(-1.0F, static_cast<float>(reader.get<int16_t>()) / kValueUnit)
                          : reader.get<float>();
  if (!std::isnan(value)) decision.value = value;
  const uint64_t search = reader.varint();
  decision.simulations = static_cast<int64_t>((search / 2) & 0xFFFFFFFF);
  decision.proven = search % 2 != 0;
  const uint64_t entries = reader.varint();
  if (legal && entries > legal->list.size())
    throw Error("a policy has more turns than its position");
  decision.policy.resize(entries);
  for (PolicyEntry& entry : decision.policy) {
    entry.turn = get_turn(reader, legal);
    entry.probability = legal ? std::max(1.0F, static_cast<float>(reader.get<uint8_t>())) / 255
                              : reader.get<float>();
    if (legal) entry.probability *= entry.probability;
  }
  return decision;
}

}  // namespace

void put_game(std::string& out, const PlayedGame& played, GameEncoding encoding) {
  const auto turns = played.game.turns();
  put_varint(out, played.index);
  put_sized(out, rules_text(played.game.rules()));
  put_varint(out, played.opening_turns());
  put_varint(out, turns.size());
  for (size_t i = 0; i < turns.size(); ++i) {
    put_turn(out, turns[i]);
    if (i >= played.opening_turns())
      put_decision(out, played.decisions[i - played.opening_turns()],
                   encoding == GameEncoding::kExact);
  }
  if (encoding == GameEncoding::kShard) return;
  for (const double seconds : played.seconds.items) put(out, seconds);
  put_varint(out, played.departures);
  put<uint8_t>(out, played.fault ? 1 : 0);
  if (!played.fault) return;
  put(out, static_cast<uint8_t>(played.fault->side));
  put_sized(out, played.fault->message);
}

PlayedGame get_game(ByteReader& reader, GameEncoding encoding, const OnDecision& on_decision) {
  PlayedGame played;
  played.index = reader.varint();
  played.game = Game(parse_rules(reader.sized()));
  const uint64_t opening_turns = reader.varint();
  const uint64_t turns = reader.varint();
  if (turns > kMaxRecordTurns) throw Error("a game is longer than {} turns", kMaxRecordTurns);
  std::optional<LegalTurns> legal;
  if (encoding == GameEncoding::kShard) legal = LegalTurns();
  for (uint64_t i = 0; i < turns; ++i) {
    if (legal) {
      legal->list.generate(played.game.rules(), played.game.position());
      legal->found.clear();
    }
    const Turn turn = get_turn(reader, legal);
    if (i >= opening_turns) {
      played.decisions.push_back(get_decision(reader, turn, legal));
      if (legal && on_decision)
        on_decision(played, legal->list, std::span(legal->found).subspan(1));
    }
    played.game.play(turn);
  }
  if (legal) return played;
  for (double& seconds : played.seconds.items) seconds = reader.get<double>();
  played.departures = static_cast<int>(reader.varint());
  if (reader.get<uint8_t>() != 0) {
    const auto side = static_cast<Colour>(reader.get<uint8_t>());
    played.fault = Fault{side, std::string(reader.sized())};
  }
  return played;
}

}  // namespace gipfel
