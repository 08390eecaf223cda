#pragma once

#include <cstdint>

#include "stats/pairs.h"

// The generalised sequential probability ratio test, as fishtest runs it.
namespace gipfel {

// H0 says that the first player is `elo0` stronger, and H1 `elo1`, both in normalised Elo.
struct SprtBounds {
  double elo0 = 0;
  double elo1 = 5;
  double alpha = 0.05;  // the chance of accepting H1 when H0 holds
  double beta = 0.05;   // the chance of accepting H0 when H1 holds
};

enum class SprtVerdict : uint8_t { kUndecided, kAcceptedH0, kAcceptedH1 };

// Compares the likeliest distribution of pairs that has `elo1` with the likeliest that has `elo0`.
double log_likelihood_ratio(const Pentanomial& result, double elo0, double elo1);

// These return the log-likelihood ratios at which the test stops.
double sprt_lower(const SprtBounds& bounds);
double sprt_upper(const SprtBounds& bounds);

SprtVerdict sprt_verdict(double llr, const SprtBounds& bounds);

}  // namespace gipfel
