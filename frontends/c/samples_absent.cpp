#include "frontends/c/handles.h"

// These functions stand in for those that read shards, in a build that has no Zstandard.

gipfel_samples* gipfel_samples_load(const char* /*path*/, double /*lambda*/, gipfel_error* error) {
  gipfel::report(error, "this build of the library plays, and reads no shards");
  return nullptr;
}

void gipfel_samples_free(gipfel_samples* /*samples*/) {}
size_t gipfel_samples_count(const gipfel_samples* /*samples*/) { return 0; }
const int32_t* gipfel_samples_boards(const gipfel_samples* /*samples*/) { return nullptr; }
const int32_t* gipfel_samples_counters(const gipfel_samples* /*samples*/) { return nullptr; }
const float* gipfel_samples_values(const gipfel_samples* /*samples*/) { return nullptr; }
const float* gipfel_samples_policies(const gipfel_samples* /*samples*/) { return nullptr; }
