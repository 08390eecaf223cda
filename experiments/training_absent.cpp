#include "experiments/sweep/sweep.h"
#include "experiments/train/train.h"

namespace gipfel {

// A build without training can still report on such runs.

Kind train_kind(const TrainSettings& /*defaults*/) {
  return {"train", "", {}, [] { return std::make_shared<TrainFindings>(); }};
}

Kind sweep_kind() {
  return {"sweep", "", {}, [] { return std::make_shared<SweepFindings>(); }};
}

}  // namespace gipfel
