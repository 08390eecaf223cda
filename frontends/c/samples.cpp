#include "training/samples.h"

#include "frontends/c/handles.h"
#include "models/network/plain_inputs.h"
#include "selfplay/shard.h"

using namespace gipfel;

static_assert(GIPFEL_SPOTS == kSpotCount && GIPFEL_COUNTERS == kPlainCounters &&
              GIPFEL_ACTIONS == kActionCount);

struct gipfel_samples {  // NOLINT(readability-identifier-naming): the name is the C header's
  std::vector<int32_t> boards;
  std::vector<int32_t> counters;
  std::vector<float> values;
  std::vector<float> policies;

  // A turn's share goes to the first action that makes it.
  void add(const TurnList& list, const Sample& sample) {
    const PlainInputs inputs(list.settled());
    boards.insert(boards.end(), inputs.board.begin(), inputs.board.end());
    counters.insert(counters.end(), inputs.counters.begin(), inputs.counters.end());
    values.push_back(sample.value);
    policies.resize(policies.size() + kActionCount);
    for (const TurnShare& share : sample.policy()) {
      const auto route = std::ranges::find(list.routes(), share.turn, &Route::turn);
      policies[policies.size() - kActionCount + static_cast<size_t>(route->action)] +=
          share.probability;
    }
  }
};

gipfel_samples* gipfel_samples_load(const char* path, double lambda, gipfel_error* error) {
  return guarded(error, [&] {
    if (!(lambda >= 0) || lambda > 1) throw Error("lambda must be 0 to 1");
    auto samples = std::make_unique<gipfel_samples>();
    TurnList list;
    const SampleBlock block(read_shard(&given(path)), static_cast<float>(lambda), 0);
    for (const Sample& sample : block.training()) {
      list.generate(*sample.rules, sample.position);
      samples->add(list, sample);
    }
    return samples.release();
  });
}

void gipfel_samples_free(gipfel_samples* samples) { delete samples; }

size_t gipfel_samples_count(const gipfel_samples* samples) {
  return samples == nullptr ? 0 : samples->values.size();
}

const int32_t* gipfel_samples_boards(const gipfel_samples* samples) {
  return samples == nullptr ? nullptr : samples->boards.data();
}

const int32_t* gipfel_samples_counters(const gipfel_samples* samples) {
  return samples == nullptr ? nullptr : samples->counters.data();
}

const float* gipfel_samples_values(const gipfel_samples* samples) {
  return samples == nullptr ? nullptr : samples->values.data();
}

const float* gipfel_samples_policies(const gipfel_samples* samples) {
  return samples == nullptr ? nullptr : samples->policies.data();
}
