#pragma once

#include "models/line/shape.h"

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
  // Writes the units, [kUnitCount, width], and the first dense layer's inputs.
  void (*compute_units)(const LineTables& tables, const LineFeatures& features, float* units,
                        float* inputs);
  // For the spots or for the pushes, kFirstPushUnit units: each one's product with the query; and
  // the gradient of the query, from that of those scores.
  void (*score_units)(const float* units, const float* query, int width, float* scores);
  void (*query_gradients)(const float* units, const float* score_gradients, int width,
                          float* gradients);

  struct Flow {
    const float* units;
    const float* inputs;
    const float* input_gradients;
    const float* heads;
    const float* capture_gradients;  // of each spot's score
    const float* score_gradients;    // [planes, kUnitCount]
  };
  // Adds one position's gradient to `gradients`.
  void (*add_gradients)(const LineTables& tables, const LineFeatures& features, const Flow& flow,
                        const LineTables& gradients);
};

// For this CPU.
const LineKernels& line_kernels();

}  // namespace gipfel
