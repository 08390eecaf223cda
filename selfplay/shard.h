#pragma once

#include <span>

#include "base/files.h"
#include "selfplay/game_runner.h"

// A shard holds whole self-play games with each search's value and policy. It names no network,
// so any model can learn from it. docs/formats.md gives the layout.
namespace gipfel {

inline constexpr std::string_view kShardMagic = "GIPFSHRD";
// A shard without potentials is still written in version 1.
inline constexpr uint32_t kShardVersion = 2;
inline constexpr std::string_view kShardExtension = ".shard";
inline constexpr uint64_t kMaxShardBytes = uint64_t{256} << 20;  // before compression

std::string encode_shard(std::span<const PlayedGame> games,
                         const ParallelFor& parallel = on_this_thread);
// An Error unless it is a shard of a version that this program reads.
uint32_t shard_version(std::string_view bytes);
// Checks the checksum, and gives the games one after another, for get_game.
std::string unpack_shard(std::string_view bytes);
// Also checks that every turn is legal.
std::vector<PlayedGame> decode_shard(std::string_view bytes);

std::vector<PlayedGame> read_shard(const Path& path);

// A run's numbered shards, each with the same games as text records beside it.
class ShardStore {
 public:
  explicit ShardStore(Path run_folder) : folder_(std::move(run_folder)) {}

  Path shard_path(int64_t number) const;
  void write(int64_t number, std::span<const PlayedGame> games, bool with_records,
             const ParallelFor& parallel = on_this_thread) const;
  // No games if it is missing. One that is damaged is set aside, and `warn` is told why.
  std::vector<PlayedGame> read(int64_t number,
                               const std::function<void(const std::string&)>& warn) const;

  // Of the shards that are there, lowest first.
  std::vector<int64_t> numbers() const;
  // Both count the records too.
  uint64_t bytes(int64_t number) const;
  void remove(int64_t number) const;

 private:
  Path records_path(int64_t number) const;

  Path folder_;
};

// The shards that `source` names: a shard, a folder of them, or a run folder. None is an Error.
std::vector<Path> find_shards(const Path& source);

}  // namespace gipfel
