#include "selfplay/shard.h"

#include "core/records/record.h"
#include "tests/small_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

void expect_close(const Decision& read, const Decision& written) {
  EXPECT_NEAR(read.value.value_or(9), written.value.value_or(0), 1e-4);
  EXPECT_EQ(read.proven, written.proven);
  EXPECT_EQ(read.simulations, written.simulations);
  ASSERT_EQ(read.policy.size(), written.policy.size());
  for (size_t i = 0; i < read.policy.size(); ++i) {
    EXPECT_EQ(read.policy[i].turn, written.policy[i].turn);
    EXPECT_NEAR(read.policy[i].probability, written.policy[i].probability, 0.004);
  }
}

TEST(Shard, RoundTripsWithItsRecords) {
  const TempFolder folder;
  const auto games = small_games(12, quick_selfplay(), 100);
  ShardStore(folder.path()).write(3, games, true);
  ASSERT_EQ(find_shards(folder.path()), std::vector{folder / "shards/0000003.shard"});
  const auto read = read_shard(find_shards(folder.path())[0]);
  const auto records = parse_records(read_file(folder / "games/0000003.txt", 1 << 20));
  ASSERT_EQ(read.size(), games.size());
  for (size_t i = 0; i < games.size(); ++i) {
    EXPECT_EQ(read[i].index, 100 + i);
    EXPECT_EQ(read[i].game.rules(), games[i].game.rules());
    EXPECT_TRUE(std::ranges::equal(read[i].game.positions(), games[i].game.positions()));
    EXPECT_TRUE(std::ranges::equal(records.at(i).game.positions(), games[i].game.positions()));
    ASSERT_EQ(read[i].decisions.size(), games[i].decisions.size());
    for (size_t turn = 0; turn < read[i].decisions.size(); ++turn) {
      expect_close(read[i].decisions[turn], games[i].decisions[turn]);
    }
  }
  EXPECT_TRUE(encode_shard(read) == encode_shard(games));
}

TEST(Shard, EveryFlippedBitAndEveryCutIsCaught) {
  const std::string whole = encode_shard(small_games(1));
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] = static_cast<char>(flipped[i] ^ (1 << (i % 8)));
    ASSERT_THROW(decode_shard(flipped), Error) << i;
    ASSERT_THROW(decode_shard(whole.substr(0, i)), Error) << i;
  }
}

TEST(Shard, ErrorsNameTheFileAndTheCause) {
  const TempFolder folder;
  auto games = small_games(1);
  std::string newer = encode_shard(games);
  newer[8] = 2;
  EXPECT_TRUE(contains(error_of([&] { read_shard(folder.write("a.shard", newer)); }),
                       "a.shard: it has format version 2"));
  games[0].decisions[0].policy[0].turn = Turn(kAllSpots, Push{}, false, 0);
  EXPECT_TRUE(contains(error_of([&] { decode_shard(encode_shard(games)); }), "illegal turn"));
  EXPECT_TRUE(contains(error_of([&] { find_shards(folder / "none"); }), "no shards"));
}

}  // namespace
}  // namespace gipfel
