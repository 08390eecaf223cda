#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gipfel {

class Schema;
struct NetworkFamily;

// One of a family's settings under `network`. Families may share a key, each with its own default
// and range.
struct NetworkSize {
  std::string_view key;
  int default_value;
  int min;
  int max;
  std::string_view help;
  // At 0 the network lacks this part. A model file then leaves the key out, and the part cannot be
  // grown, since it would start out untrained.
  bool is_optional_part = false;
};

// A network's family and sizes, which determine its tensors.
struct NetworkShape {
  size_t type = 0;  // This is an index into network_families().
  // A size that is missing here has its family's default.
  std::map<std::string, int, std::less<>> given_sizes;
  // Whether the network sees stacks and hands, and scores their moves. This is not a setting: it
  // follows from the rules that the network learns.
  bool potentials = false;

  const NetworkFamily& family() const;
  int operator[](const NetworkSize& size) const;
  bool operator==(const NetworkShape& other) const;
  void declare(Schema& schema);
};

inline constexpr auto kLacksPotentials =
    "the model has no inputs for potentials; use the shipped one, or train this one on such rules "
    "with start_from";

// Throws if the shape has potentials and its family does not support them.
void check_potentials(const NetworkShape& shape);

// A shape's text, as model files hold it, is such as `type=line width=32 hidden=128
// residual_layers=1 quick_width=32`.
std::string shape_text(NetworkShape shape);
NetworkShape parse_shape(const std::string& text);

}  // namespace gipfel
