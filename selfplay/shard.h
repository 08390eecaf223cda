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
// Returns the shard's version. Throws unless it is a shard that this program reads.
uint32_t shard_version(std::string_view bytes);
// Checks the checksum, and gives the games one after another, for get_game.
std::string unpack_shard(std::string_view bytes);
// Decodes the games, and checks the checksum and that every turn is legal.
std::vector<PlayedGame> decode_shard(std::string_view bytes);

std::vector<PlayedGame> read_shard(const Path& path);

// A run's numbered shards, each with the same games as text records beside it.
class ShardStore {
 public:
  explicit ShardStore(Path run_folder) : folder_(std::move(run_folder)) {}

  Path shard_path(int64_t number) const;
  void write(int64_t number, std::span<const PlayedGame> games, bool with_records,
             const ParallelFor& parallel = on_this_thread) const;
  // Returns no games if the shard is missing. A damaged one is set aside, and `warn` is told why.
  std::vector<PlayedGame> read(int64_t number,
                               const std::function<void(const std::string&)>& warn) const;

  // Returns the numbers of the shards that exist, lowest first.
  std::vector<int64_t> numbers() const;
  // Both functions count the text records too.
  uint64_t bytes(int64_t number) const;
  void remove(int64_t number) const;

 private:
  Path records_path(int64_t number) const;

  Path folder_;
};

// Returns the shards that `source` names: a shard, a folder of them, or a run folder. Throws if
// there are none.
std::vector<Path> find_shards(const Path& source);

}  // namespace gipfel
