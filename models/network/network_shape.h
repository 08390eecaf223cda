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

  // Whether a `line` network sees stacks and hands, and scores their moves. It is no setting: it
  // follows from the rules that the network learns.
  bool potentials = false;

  void declare(Schema& schema);
  bool operator==(const NetworkShape&) const = default;
};

inline constexpr auto kLacksPotentials =
    "the model has no inputs for potentials; use the shipped one, or train this one on such rules "
    "with start_from";

// Such as `type=line width=32 hidden=128 residual_layers=1`.
std::string shape_text(NetworkShape shape);
NetworkShape parse_shape(const std::string& text);

}  // namespace gipfel
