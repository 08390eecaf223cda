#include "frontends/c/handles.h"
#include "training/sample_arrays.h"

using namespace gipfel;

static_assert(GIPFEL_SPOTS == kSpotCount && GIPFEL_COUNTERS == kPlainCounters &&
              GIPFEL_ACTIONS == kActionCount);

struct gipfel_samples {  // NOLINT(readability-identifier-naming): the name is the C header's
  SampleArrays arrays;
};

gipfel_samples* gipfel_samples_load(const char* path, double lambda, gipfel_error* error) {
  return guarded(error, [&] {
    return new gipfel_samples{SampleReader({&given(path)}, lambda).next(SIZE_MAX)};
  });
}

void gipfel_samples_free(gipfel_samples* samples) { delete samples; }

size_t gipfel_samples_count(const gipfel_samples* samples) {
  return samples == nullptr ? 0 : samples->arrays.size();
}

const int32_t* gipfel_samples_boards(const gipfel_samples* samples) {
  return samples == nullptr ? nullptr : samples->arrays.inputs.board.data();
}

const int32_t* gipfel_samples_counters(const gipfel_samples* samples) {
  return samples == nullptr ? nullptr : samples->arrays.inputs.counters.data();
}

const float* gipfel_samples_values(const gipfel_samples* samples) {
  return samples == nullptr ? nullptr : samples->arrays.value.data();
}

const float* gipfel_samples_policies(const gipfel_samples* samples) {
  return samples == nullptr ? nullptr : samples->arrays.policy.data();
}
