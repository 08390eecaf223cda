#pragma once

#include "models/outside/array_evaluator.h"
#include "selfplay/held_out.h"
#include "selfplay/shard.h"

// This header gives samples as plain arrays, for outside learners. docs/python.md gives their
// meanings.
namespace gipfel {

inline constexpr int kSampleArraysVersion = 1;

// This is a bool that std::vector does not pack.
enum class Flag : uint8_t { kNo, kYes };

// These arrays have a row for each action encoding of some positions, one position after another.
struct EncodingArrays {
  std::vector<int32_t> count;  // This has a row for each position.
  std::vector<int32_t> action;
  std::vector<int8_t> move_features;
  std::vector<int32_t> turn;

  void add(std::span<const ActionEncoding> encodings);

  // Calls `visit(name, values, columns)`. With 0 columns, an array has one dimension.
  void for_each(const auto& visit) {
    visit("route_count", count, 0);
    visit("route_action", action, 0);
    visit("route_facts", move_features, kMoveFeatureCount);
    visit("route_turn", turn, 0);
  }
};

struct SampleArrays {
  InputArrays inputs;
  std::vector<float> value;
  std::vector<float> search_value;
  std::vector<float> outcome;
  std::vector<float> policy;
  std::vector<Flag> legal;
  std::vector<float> material;
  std::vector<Flag> captures;
  std::vector<int64_t> game;
  std::vector<int32_t> turn;
  std::vector<Flag> held_out;
  EncodingArrays encodings;
  std::vector<float> encoding_policy;

  size_t size() const { return value.size(); }

  void for_each(const auto& visit) {
    visit(kBoardInput, inputs.board, kSpotCount);
    visit(kCountersInput, inputs.counters, kPlainCounters);
    visit("value", value, 0);
    visit("search_value", search_value, 0);
    visit("outcome", outcome, 0);
    visit("policy", policy, kActionCount);
    visit("legal", legal, kActionCount);
    visit("material", material, 0);
    visit("captures", captures, kSpotCount);
    visit("game", game, 0);
    visit("turn", turn, 0);
    visit("held_out", held_out, 0);
    encodings.for_each(visit);
    visit("route_policy", encoding_policy, 0);
  }
};

// Reads shards in order, with one of them in memory at a time.
class SampleReader {
 public:
  SampleReader(std::vector<Path> shards, double td_lambda,
               double held_out_share = kUsualHeldOutShare);

  // Returns `count` samples, or fewer at the end of the shards.
  SampleArrays next(size_t count);

 private:
  // A sample of the current game. Its action encodings are kept from when they were checked, since
  // finding them again would take as long as all else.
  struct Found {
    Position settled;
    size_t turn = 0;
    size_t first_encoding = 0;
    size_t encoding_count = 0;
  };

  bool read_game();
  void keep(const PlayedGame& so_far, const TurnList& legal);
  void add(const Found& found, SampleArrays& arrays) const;

  std::vector<Path> shards_;
  float td_lambda_;
  double held_out_share_;
  size_t next_shard_ = 0;
  std::string games_;  // These are the current shard's games, unpacked.
  size_t bytes_read_ = 0;
  std::vector<size_t> last_sizes_;  // The next batch's arrays reserve about this much.

  PlayedGame played_;
  std::vector<float> values_;
  std::vector<Found> found_;
  size_t next_found_ = 0;
  std::vector<ActionEncoding> encodings_;
  std::vector<float> encoding_shares_;
  std::vector<float> turn_shares_;
};

}  // namespace gipfel
