#include "selfplay/shard.h"

#include <zstd.h>

#include <algorithm>
#include <cmath>

#include "base/checksum.h"
#include "core/records/record.h"
#include "core/text/rules_text.h"
#include "selfplay/turn_bytes.h"

namespace gipfel {
namespace {

constexpr int kCompressionLevel = 1;
constexpr float kValueUnit = 32767;

Turn get_turn(ByteReader& reader, const TurnList& legal) {
  const auto index = legal.find(get_unchecked_turn(reader));
  if (!index) throw Error("it holds an illegal turn");
  return legal[*index];
}

void put_decision(std::string& out, const Decision& decision) {
  put(out, static_cast<int16_t>(std::lround(decision.value.value_or(0) * kValueUnit)));
  put_varint(out, 2 * static_cast<uint64_t>(decision.simulations) + (decision.proven ? 1 : 0));
  put_varint(out, decision.policy.size());
  for (const PolicyEntry& entry : decision.policy) {
    put_turn(out, entry.turn);
    // The root spends the byte's precision on small shares, where the loss is most sensitive.
    put(out, static_cast<uint8_t>(std::max(1.0F, std::sqrt(entry.probability) * 255 + 0.5F)));
  }
}

Decision get_decision(ByteReader& reader, const TurnList& legal, Turn turn) {
  Decision decision;
  decision.turn = turn;
  decision.value = std::max(-1.0F, static_cast<float>(reader.get<int16_t>()) / kValueUnit);
  const uint64_t search = reader.varint();
  decision.simulations = static_cast<int64_t>((search / 2) & 0xFFFFFFFF);
  decision.proven = search % 2 != 0;
  const uint64_t entries = reader.varint();
  if (entries > legal.size()) throw Error("a policy has more turns than its position");
  decision.policy.resize(entries);
  for (PolicyEntry& entry : decision.policy) {
    entry.turn = get_turn(reader, legal);
    const float root = std::max(1.0F, static_cast<float>(reader.get<uint8_t>())) / 255;
    entry.probability = root * root;
  }
  return decision;
}

void put_game(std::string& out, const PlayedGame& played, const std::string& rules) {
  put_varint(out, played.index);
  put_sized(out, rules);
  put_turns(out, played, put_decision);
}

PlayedGame get_game(ByteReader& reader, TurnList& legal) {
  PlayedGame played;
  played.index = reader.varint();
  played.game = Game(parse_rules(reader.sized()));
  const uint64_t opening_turns = reader.varint();
  const uint64_t turns = reader.varint();
  if (turns > kMaxRecordTurns) throw Error("a game is longer than {} turns", kMaxRecordTurns);
  for (uint64_t i = 0; i < turns; ++i) {
    legal.generate(played.game.rules(), played.game.position());
    const Turn turn = get_turn(reader, legal);
    if (i >= opening_turns) played.decisions.push_back(get_decision(reader, legal, turn));
    played.game.play(turn);
  }
  return played;
}

std::string numbered(int64_t number, std::string_view extension) {
  return fmt::format("{:07}{}", number, extension);
}

}  // namespace

std::string encode_shard(std::span<const PlayedGame> games) {
  std::string plain;
  for (const PlayedGame& played : games) put_game(plain, played, rules_text(played.game.rules()));
  if (plain.size() > kMaxShardBytes) {
    throw Error("a shard would hold more than {} bytes; put fewer games in each", kMaxShardBytes);
  }
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  const size_t size =
      ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) throw Error("cannot compress a shard: {}", ZSTD_getErrorName(size));
  packed.resize(size);

  std::string bytes(kShardMagic);
  put(bytes, kShardVersion);
  put(bytes, crc32c(packed));
  return bytes + packed;
}

std::vector<PlayedGame> decode_shard(std::string_view bytes) {
  if (!bytes.starts_with(kShardMagic)) throw Error("it is not a Gipfel shard");
  ByteReader header(bytes.substr(kShardMagic.size()));
  if (const auto version = header.get<uint32_t>(); version != kShardVersion) {
    throw Error("it has format version {}, and this program reads {}", version, kShardVersion);
  }
  const auto checksum = header.get<uint32_t>();
  const std::string_view packed = header.rest();
  if (crc32c(packed) != checksum) throw Error("its checksum is wrong, so it is cut off or damaged");
  const uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kMaxShardBytes) throw Error("it unpacks to more than {} bytes", kMaxShardBytes);
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) != size) {
    throw Error("it does not decompress");
  }

  std::vector<PlayedGame> games;
  TurnList legal;
  for (ByteReader reader(plain); !reader.rest().empty();) games.push_back(get_game(reader, legal));
  return games;
}

std::vector<PlayedGame> read_shard(const Path& path) {
  const std::string bytes = read_file(path, kMaxShardBytes);
  return with_place(path.string(), [&] { return decode_shard(bytes); });
}

Path ShardStore::shard_path(int64_t number) const {
  return folder_ / "shards" / numbered(number, kShardExtension);
}

void ShardStore::write(int64_t number, std::span<const PlayedGame> games, bool with_records) const {
  // The shard goes last: once it is there, its games count as stored.
  if (with_records) {
    std::string text;
    for (const PlayedGame& played : games) text += record_text({played.game, {}, {}});
    write_atomically(records_path(number), text);
  }
  write_atomically(shard_path(number), encode_shard(games));
}

std::vector<PlayedGame> ShardStore::read(
    int64_t number, const std::function<void(const std::string&)>& warn) const {
  const Path path = shard_path(number);
  if (!exists(path)) return {};
  try {
    return read_shard(path);
  } catch (const Error& error) {
    warn(fmt::format("{}. It is set aside as {}", error.what(),
                     set_aside(path).filename().string()));
    return {};
  }
}

std::vector<int64_t> ShardStore::numbers() const {
  std::vector<int64_t> found;
  for (const Path& path : files_in(folder_ / "shards", kShardExtension)) {
    const int64_t number = std::strtoll(path.stem().c_str(), nullptr, 10);
    if (shard_path(number) == path) found.push_back(number);
  }
  std::ranges::sort(found);
  return found;
}

uint64_t ShardStore::bytes(int64_t number) const {
  return size_or_zero(shard_path(number)) + size_or_zero(records_path(number));
}

void ShardStore::remove(int64_t number) const {
  std::filesystem::remove(records_path(number));
  std::filesystem::remove(shard_path(number));
}

Path ShardStore::records_path(int64_t number) const {
  return folder_ / "games" / numbered(number, ".txt");
}

std::vector<Path> find_shards(const Path& source) {
  std::error_code ignored;
  if (is_regular_file(source, ignored)) return {source};
  for (const Path& folder : {source, source / "shards"}) {
    if (auto shards = files_in(folder, kShardExtension); !shards.empty()) return shards;
  }
  throw Error("{}: there are no shards there", source.string());
}

}  // namespace gipfel
