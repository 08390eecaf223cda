#include "selfplay/shard.h"

#include <zstd.h>

#include <algorithm>

#include "base/checksum.h"
#include "base/text.h"
#include "core/records/record.h"
#include "selfplay/game_codec.h"

namespace gipfel {
namespace {

constexpr int kCompressionLevel = 1;

std::string numbered(int64_t number, std::string_view extension) {
  return fmt::format("{:07}{}", number, extension);
}

std::string joined(std::span<const PlayedGame> games, const ParallelFor& parallel,
                   void (*append)(std::string&, const PlayedGame&)) {
  std::vector<std::string> parts(part_count(games));
  parallel(parts.size(), [&](size_t i) {
    for (const PlayedGame& played : part_of(games, i)) append(parts[i], played);
  });
  return join(parts, "");
}

}  // namespace

std::string encode_shard(std::span<const PlayedGame> games, const ParallelFor& parallel) {
  const std::string plain = joined(games, parallel, [](std::string& out, const PlayedGame& played) {
    put_game(out, played, GameEncoding::kShard);
  });
  if (plain.size() > kMaxShardBytes) {
    throw Error("a shard would hold more than {} bytes; put fewer games in each", kMaxShardBytes);
  }
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  const size_t size =
      ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) throw Error("cannot compress a shard: {}", ZSTD_getErrorName(size));
  packed.resize(size);

  std::string bytes(kShardMagic);
  const bool has_potentials =
      std::ranges::any_of(games, &AnyGame::has_potentials, &PlayedGame::game);
  put<uint32_t>(bytes, has_potentials ? kShardVersion : 1);
  put(bytes, crc32c(packed));
  return bytes + packed;
}

uint32_t shard_version(std::string_view bytes) {
  if (!bytes.starts_with(kShardMagic)) throw Error("it is not a Gipfel shard");
  const auto version = ByteReader(bytes.substr(kShardMagic.size())).get<uint32_t>();
  if (version < 1 || version > kShardVersion)
    throw Error("it has format version {}, and this program reads 1 to {}", version, kShardVersion);
  return version;
}

std::string unpack_shard(std::string_view bytes) {
  shard_version(bytes);
  ByteReader header(bytes.substr(kShardMagic.size() + sizeof kShardVersion));
  const auto checksum = header.get<uint32_t>();
  const std::string_view packed = header.rest();
  if (crc32c(packed) != checksum) throw Error("its checksum is wrong, so it is cut off or damaged");
  const uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kMaxShardBytes) throw Error("it unpacks to more than {} bytes", kMaxShardBytes);
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) != size) {
    throw Error("it does not decompress");
  }
  return plain;
}

std::vector<PlayedGame> decode_shard(std::string_view bytes) {
  const std::string plain = unpack_shard(bytes);
  std::vector<PlayedGame> games;
  for (ByteReader reader(plain); !reader.rest().empty();)
    games.push_back(get_game(reader, GameEncoding::kShard));
  return games;
}

std::vector<PlayedGame> read_shard(const Path& path) {
  const std::string bytes = read_file(path, kMaxShardBytes);
  return with_place(path.string(), [&] { return decode_shard(bytes); });
}

Path ShardStore::shard_path(int64_t number) const {
  return folder_ / "shards" / numbered(number, kShardExtension);
}

void ShardStore::write(int64_t number, std::span<const PlayedGame> games, bool with_records,
                       const ParallelFor& parallel) const {
  // The shard goes last: once it is there, its games count as stored.
  if (with_records) {
    write_atomically(records_path(number),
                     joined(games, parallel, [](std::string& out, const PlayedGame& played) {
                       out += record_text({played.game, {}, {}});
                     }));
  }
  write_atomically(shard_path(number), encode_shard(games, parallel));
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
