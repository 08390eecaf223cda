#include "selfplay/record_shards.h"

#include "selfplay/shard.h"

namespace gipfel {
namespace {

constexpr size_t kRecordsInShard = 1000;

template <GameType G>
PlayedGame as_played(const GameOf<G>& game, std::optional<Colour> awarded, uint64_t index) {
  PlayedGame played;
  played.index = index;
  played.game = AnyGame(game.rules().without_pie());
  typename G::TurnList legal;
  for (size_t i = 0; const auto& turn : game.turns()) {
    legal.generate(game.rules(), game.positions()[i++]);
    const auto listed = legal.find(turn);
    if (!listed)
      throw Error("game {}: the position before turn {} has too many turns for a shard", index + 1,
                  i);
    Decision& decision = played.decisions.emplace_back();
    decision.policy = {{static_cast<uint32_t>(*listed), 1}};
    if (awarded) decision.value = *awarded == legal.position().mover ? 1 : -1;
    played.game.play(stack_turn(turn));
  }
  // A shard holds no result, so a proof stands for a win that the position does not show.
  if (awarded && !played.decisions.empty()) played.decisions.back().proven = true;
  return played;
}

}  // namespace

void write_record_shards(std::span<const Record> records, const Path& folder) {
  const ShardStore store(folder);
  if (!store.numbers().empty())
    throw Error("{}: it already holds shards; choose a new folder", folder.string());
  if (records.empty()) throw Error("there are no games to write");
  std::vector<std::string> shards;
  std::vector<PlayedGame> games;
  for (size_t index = 0; index < records.size(); ++index) {
    const Record& record = records[index];
    if (record.game.position(0) != Potentials::start(record.game.rules()))
      throw Error("game {} starts from a set position, which a shard cannot hold", index + 1);
    const auto awarded = record.game.winner() ? std::nullopt : record.awarded;
    record.game.visit([&](const auto& game) { games.push_back(as_played(game, awarded, index)); });
    if (games.size() < kRecordsInShard && index + 1 < records.size()) continue;
    shards.push_back(encode_shard(games));
    games.clear();
  }
  for (int64_t number = 0; const std::string& shard : shards)
    write_atomically(store.shard_path(number++), shard);
}

}  // namespace gipfel
