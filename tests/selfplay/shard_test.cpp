#include "selfplay/shard.h"

#include "core/records/record.h"
#include "selfplay/game_codec.h"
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

void expect_same_game(const AnyGame& read, const AnyGame& written) {
  EXPECT_EQ(read.rules(), written.rules());
  EXPECT_EQ(read.has_potentials(), written.has_potentials());
  ASSERT_EQ(read.length(), written.length());
  for (size_t i = 0; i <= read.length(); ++i) ASSERT_EQ(read.position(i), written.position(i));
}

void expect_round_trip(const std::vector<PlayedGame>& games) {
  const TempFolder folder;
  ShardStore(folder.path()).write(3, games, true);
  ASSERT_EQ(find_shards(folder.path()), std::vector{folder / "shards/0000003.shard"});
  const auto read = read_shard(find_shards(folder.path())[0]);
  const auto records = parse_records(read_file(folder / "games/0000003.txt", 1 << 20));
  ASSERT_EQ(read.size(), games.size());
  for (size_t i = 0; i < games.size(); ++i) {
    EXPECT_EQ(read[i].index, games[i].index);
    expect_same_game(read[i].game, games[i].game);
    expect_same_game(records.at(i).game, games[i].game);
    ASSERT_EQ(read[i].decisions.size(), games[i].decisions.size());
    for (size_t turn = 0; turn < read[i].decisions.size(); ++turn) {
      expect_close(read[i].decisions[turn], games[i].decisions[turn]);
    }
  }
  EXPECT_TRUE(encode_shard(read) == encode_shard(games));
}

// Returns the error that decoding gives for a game with that one turn.
std::string error_after(const AnyGame& start, const StackTurn& turn) {
  PlayedGame played;
  played.game = start;
  played.game.play(turn);
  return error_of([&] { decode_shard(encode_shard(std::array{played})); });
}

TEST(Shard, RoundTripsWithItsRecords) {
  const auto games = small_games(12, quick_selfplay(), 100);
  EXPECT_EQ(games.back().index, 111U);
  EXPECT_EQ(shard_version(encode_shard(games)), 1U);
  expect_round_trip(games);
}

TEST(Shard, RoundTripsWithPotentialsInVersionTwo) {
  auto games = small_stack_games(12);
  games.insert(games.begin(), small_games(1).front());
  EXPECT_EQ(shard_version(encode_shard(games)), 2U);
  expect_round_trip(games);
}

TEST(Shard, ADamagedTurnWithPotentialsIsRefusedOrStillLegal) {
  StackTurn single;
  single.add(Step::pushing(Push{}, PieceType::kSingle));
  EXPECT_TRUE(contains(error_after(AnyGame(ultimate), single), "illegal turn"));

  // The damage below is done to the unpacked games, where the checksum cannot catch it.
  std::string whole;
  put_game(whole, small_stack_games(1).front(), GameEncoding::kShard);
  StackTurnList legal;
  size_t refused = 0;
  for (size_t i = 0; i < whole.size(); i += 3) {
    std::string flipped = whole;
    flipped[i] = static_cast<char>(flipped[i] ^ (1 << (i % 8)));
    ByteReader reader(flipped);
    AnyGame game;
    const std::string error = error_of([&] { game = get_game(reader, GameEncoding::kShard).game; });
    refused += contains(error, "illegal turn") ? 1 : 0;
    for (size_t turn = 0; turn < game.length(); ++turn) {
      legal.generate(game.rules(), game.position(turn));
      ASSERT_EQ(std::ranges::count(legal.turns(), game.turn(turn)), 1) << i;
    }
  }
  EXPECT_GT(refused, whole.size() / 12);
}

TEST(GameCodec, GamesWithPotentialsPassBetweenRanksExactly) {
  for (const PlayedGame& played : small_stack_games(12)) {
    std::string bytes;
    put_game(bytes, played, GameEncoding::kExact);
    ByteReader reader(bytes);
    const PlayedGame read = get_game(reader, GameEncoding::kExact);
    EXPECT_TRUE(reader.rest().empty());
    expect_same_game(read.game, played.game);
    ASSERT_EQ(read.decisions.size(), played.decisions.size());
    for (size_t i = 0; i < read.decisions.size(); ++i) {
      EXPECT_EQ(read.decisions[i].value, played.decisions[i].value);
      expect_close(read.decisions[i], played.decisions[i]);
    }
  }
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

TEST(Shard, APolicysIllegalTurnIsRefused) {
  PlayedGame played;
  played.game.play(played.game.legal_turns().front());
  played.decisions.emplace_back().policy = {{0, 1}};
  std::string bytes;
  put_game(bytes, played, GameEncoding::kShard);
  bytes[bytes.size() - 2] |= 64;  // It now enters a GIPF piece.
  ByteReader reader(bytes);
  EXPECT_TRUE(contains(error_of([&] { get_game(reader, GameEncoding::kShard); }), "illegal turn"));
}

TEST(Shard, ErrorsNameTheFileAndTheCause) {
  const TempFolder folder;
  std::string newer = encode_shard(small_games(1));
  newer[8] = 3;
  EXPECT_TRUE(contains(error_of([&] { read_shard(folder.write("a.shard", newer)); }),
                       "a.shard: it has format version 3"));
  const StackTurn illegal = stack_turn(Turn(kAllSpots, Push{}, false, 0));
  EXPECT_TRUE(contains(error_after(AnyGame(), illegal), "illegal turn"));
  EXPECT_TRUE(contains(error_of([&] { find_shards(folder / "none"); }), "no shards"));
}

}  // namespace
}  // namespace gipfel
