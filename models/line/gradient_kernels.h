#pragma once

#include "models/line/quick_shape.h"

// The inner loops of training a `line` network's tables, one position at a time. Autograd would
// spend several times as long moving their many small vectors about. Arrays start on a cache line.
namespace gipfel {

struct LineTables {
  float* patterns;
  float* marks;
  float* counters;
  int width;
  bool potentials;
};

struct LineKernels {
  // Writes the units, [kUnitCount, width], and the first dense layer's inputs. The rows of
  // the `next` position are prefetched.
  void (*compute_units)(const LineTables& tables, const LineFeatures& features,
                        const LineFeatures& next, float* units, float* inputs);
  // These two take the kFirstPushUnit units of the spots, or of the pushes. The first gives each
  // unit's product with the query, and the second gives the query's gradient from the scores'.
  void (*score_units)(const float* units, const float* query, int width, float* scores);
  void (*query_gradients)(const float* units, const float* score_gradients, int width,
                          float* gradients);

  struct Flow {
    const float* units = nullptr;
    const float* next_units = nullptr;
    const float* inputs = nullptr;
    const float* input_gradients = nullptr;
    const float* heads = nullptr;
    const float* capture_gradients = nullptr;  // of each spot's score
    const float* score_gradients = nullptr;    // [planes, kUnitCount]
  };
  // Adds one position's gradient to `gradients`.
  void (*add_gradients)(const LineTables& tables, const LineFeatures& features,
                        const LineFeatures& next, const Flow& flow, const LineTables& gradients);

  // These two are the quick network's, whose units are [kSpotCount, width] and not yet squared.
  // Its flow has no heads and no scores.
  void (*compute_quick_units)(const LineTables& tables, const LineFeatures& features,
                              const LineFeatures& next, float* units, float* inputs);
  void (*add_quick_gradients)(const LineFeatures& features, const LineFeatures& next,
                              const Flow& flow, const LineTables& gradients);
};

// Returns the quickest kernels for this CPU and that width.
LineKernels line_kernels(int width);

}  // namespace gipfel
