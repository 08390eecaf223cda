#include "training/sample_arrays.h"

#include <utility>

#include "selfplay/game_codec.h"
#include "selfplay/value_targets.h"
#include "training/auxiliary_targets.h"

namespace gipfel {
namespace {

// Appends that many zeros, and returns the first.
template <typename Number>
Number* extend(std::vector<Number>& values, size_t count) {
  values.resize(values.size() + count);
  return values.data() + values.size() - count;
}

}  // namespace

void EncodingArrays::add(std::span<const ActionEncoding> encodings) {
  count.push_back(static_cast<int32_t>(encodings.size()));
  int32_t* actions = extend(action, encodings.size());
  int32_t* turns = extend(turn, encodings.size());
  int8_t* all_features = extend(move_features, encodings.size() * kMoveFeatureCount);
  for (const ActionEncoding& encoding : encodings) {
    *actions++ = static_cast<int32_t>(encoding.action);
    *turns++ = static_cast<int32_t>(encoding.turn);
    all_features = std::ranges::copy(encoding.move_features, all_features).out;
  }
}

SampleReader::SampleReader(std::vector<Path> shards, double td_lambda, double held_out_share)
    : shards_(std::move(shards)),
      td_lambda_(static_cast<float>(td_lambda)),
      held_out_share_(held_out_share) {
  if (!(td_lambda >= 0) || td_lambda > 1) throw Error("lambda must be 0 to 1");
  if (!(held_out_share >= 0) || held_out_share > 1) throw Error("held_out_share must be 0 to 1");
}

SampleArrays SampleReader::next(size_t count) {
  SampleArrays arrays;
  size_t array = 0;
  arrays.for_each([&](const char* /*name*/, auto& values, int /*columns*/) {
    if (array < last_sizes_.size()) values.reserve(last_sizes_[array++] * 9 / 8);
  });
  while (arrays.size() < count) {
    if (next_found_ < found_.size()) {
      add(found_[next_found_++], arrays);
    } else if (!read_game()) {
      break;
    }
  }
  last_sizes_.clear();
  arrays.for_each([&](const char* /*name*/, const auto& values, int /*columns*/) {
    last_sizes_.push_back(values.size());
  });
  return arrays;
}

bool SampleReader::read_game() {
  found_.clear();
  encodings_.clear();
  encoding_shares_.clear();
  next_found_ = 0;
  for (; bytes_read_ == games_.size(); bytes_read_ = 0) {
    if (next_shard_ == shards_.size()) return false;
    const Path& path = shards_[next_shard_++];
    const std::string bytes = read_file(path, kMaxShardBytes);
    games_ = with_place(path.string(), [&] { return unpack_shard(bytes); });
  }
  ByteReader reader(std::string_view(games_).substr(bytes_read_));
  try {
    played_ =
        get_game(reader, GameEncoding::kShard, [this](const auto&... seen) { keep(seen...); });
    if (played_.game.has_potentials())
      throw Error("it holds games with potentials, which have no samples as arrays");
  } catch (const Error& error) {
    found_.clear();
    throw Error("{}: {}", shards_[next_shard_ - 1].string(), error.what());
  }
  bytes_read_ = games_.size() - reader.rest().size();
  values_ = value_targets(played_, td_lambda_);
  return true;
}

// A turn's share goes to its first action encoding.
void SampleReader::keep(const PlayedGame& so_far, const TurnList& legal) {
  const std::vector<PolicyEntry>& policy = so_far.decisions.back().policy;
  if (policy.empty()) return;
  const auto encodings = legal.encodings();
  found_.push_back({legal.settled(), so_far.game.length(), encodings_.size(), encodings.size()});
  encodings_.insert(encodings_.end(), encodings.begin(), encodings.end());

  float total = 0;
  for (const PolicyEntry& entry : policy) total += entry.probability;
  turn_shares_.assign(legal.size(), 0);
  for (const PolicyEntry& entry : policy) turn_shares_[entry.turn] += entry.probability / total;
  float* share = extend(encoding_shares_, encodings.size());
  for (const ActionEncoding& encoding : encodings)
    *share++ = std::exchange(turn_shares_[encoding.turn], 0);
}

void SampleReader::add(const Found& found, SampleArrays& arrays) const {
  const size_t decision = found.turn - played_.opening_turns();
  arrays.inputs.add(found.settled);
  arrays.value.push_back(values_[decision]);
  arrays.search_value.push_back(played_.decisions[decision].value.value_or(0));
  float& outcome = arrays.outcome.emplace_back(0);
  if (const auto won = known_winner(played_)) outcome = *won == found.settled.mover ? 1 : -1;
  arrays.game.push_back(static_cast<int64_t>(played_.index));
  arrays.turn.push_back(static_cast<int32_t>(found.turn));
  arrays.held_out.push_back(is_held_out(played_.index, held_out_share_) ? Flag::kYes : Flag::kNo);

  const auto auxiliary = AuxiliaryTargets::of(played_.game.as<Gipf>(), found.turn, found.settled);
  arrays.material.push_back(auxiliary.material);
  Flag* const captures = extend(arrays.captures, kSpotCount);
  for_each_spot(auxiliary.captures, [&](Spot spot) { captures[ordinal(spot)] = Flag::kYes; });

  const auto encodings = std::span(encodings_).subspan(found.first_encoding, found.encoding_count);
  const auto shares =
      std::span(encoding_shares_).subspan(found.first_encoding, found.encoding_count);
  arrays.encodings.add(encodings);
  arrays.encoding_policy.insert(arrays.encoding_policy.end(), shares.begin(), shares.end());
  float* const policy = extend(arrays.policy, kActionCount);
  Flag* const legal = extend(arrays.legal, kActionCount);
  for (size_t i = 0; i < encodings.size(); ++i) {
    policy[static_cast<size_t>(encodings[i].action)] += shares[i];
    legal[static_cast<size_t>(encodings[i].action)] = Flag::kYes;
  }
}

}  // namespace gipfel
