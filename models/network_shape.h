#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gipfel {

class Schema;

enum class NetworkType : uint8_t { kLine, kTransformer };

inline constexpr int kWidthMultiple = 32;
inline constexpr int kMaxWidth = 128;
inline constexpr int kMaxHidden = 1024;

struct NetworkShape {
  NetworkType type = NetworkType::kLine;

  int width = 32;
  int hidden = 128;
  int residual_layers = 1;

  int channels = 64;
  int layers = 4;
  int heads = 4;

  void declare(Schema& schema);
  bool operator==(const NetworkShape&) const = default;
};

// Such as `type=line width=32 hidden=128 residual_layers=1`.
std::string shape_text(NetworkShape shape);
NetworkShape parse_shape(const std::string& text);

// The transformer's sizes that no setting changes.
inline constexpr int kOffsetSpan = 13;  // Two spots are -6 to 6 apart in x and in y.
// Each offset between spots, then spot to summary, summary to spot and summary to itself.
inline constexpr int kOffsetKinds = kOffsetSpan * kOffsetSpan + 3;
// An appearance and six directions of push, for a single and for a GIPF piece.
inline constexpr int kOutputsPerSpot = 14;

struct TensorSpec {
  std::string name;
  std::vector<int64_t> shape;
  float initial_mean = 0;
  float initial_deviation = 0;

  int64_t weights() const {
    int64_t count = 1;
    for (const int64_t extent : shape) count *= extent;
    return count;
  }
};

// Every tensor of a network. A layer's weight is [outputs, inputs].
std::vector<TensorSpec> tensor_specs(const NetworkShape& shape);

// The names of the `line` network's dense layers in order: `hidden`, each residual one, `heads`.
std::vector<std::string> line_layer_names(const NetworkShape& shape);

}  // namespace gipfel
