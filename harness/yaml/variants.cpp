#include "harness/yaml/variants.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/random.h"
#include "base/settings.h"
#include "base/text.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

struct Interval {
  double min = 0;
  double max = 0;
  bool log = false;

  void declare(Schema& schema) {
    schema.number("min", min, {-1e15, 1e15}, "The least value.");
    schema.number("max", max, {-1e15, 1e15}, "The greatest value.");
    schema.flag("log", log, "Whether to sample uniformly in the logarithm.");
    schema.check([this] {
      if (min >= max || (log && min <= 0))
        throw Error("min must be below max, and above 0 with log");
    });
  }
};

Value sample_value(const Value& axis, Random& random, bool is_integer) {
  if (axis.is_list()) return axis.items[random.below(axis.items.size())];
  Interval interval;
  Schema(interval).read(axis);
  const double share = random.uniform();
  const double sampled = interval.log ? interval.min * std::pow(interval.max / interval.min, share)
                                      : std::lerp(interval.min, interval.max, share);
  Value value =
      Value::scalar(is_integer ? fmt::format("{:.0f}", sampled) : fmt::format("{:.3g}", sampled));
  value.place = axis.place;
  return value;
}

}  // namespace

std::string Variant::name() const {
  std::vector<std::string> parts;
  parts.reserve(assignments.items.size());
  for (const Value& item : assignments.items)
    parts.push_back(item.key + "=" + yaml_text(item, YamlStyle::kOneLine));
  return parts.empty() ? "unchanged" : join(parts, ", ");
}

std::vector<Variant> make_grid(const Value& axes, std::string_view advice) {
  std::vector<Variant> variants{{Value::map()}};
  for (const Value& axis : axes.items) {
    if (!axis.is_list() || axis.items.empty())
      throw PlacedError(axis, "expected a list of values, under the whole dotted path");
    if (variants.size() * axis.items.size() > kMaxVariants)
      throw PlacedError(axis,
                        fmt::format("the grid has more than {} points; {}", kMaxVariants, advice));
    std::vector<Variant> extended;
    for (const Variant& variant : variants) {
      for (const Value& value : axis.items)
        extended.emplace_back(variant).assignments.set(axis.key, value);
    }
    variants = std::move(extended);
  }
  std::set<std::string> names;
  std::erase_if(variants,
                [&](const Variant& variant) { return !names.insert(variant.name()).second; });
  return variants;
}

std::vector<Variant> make_variants(const Value& vary, size_t samples, uint64_t seed,
                                   const std::function<bool(const std::string&)>& is_integer) {
  for (const Value& axis : vary.items) {
    if (axis.items.empty())
      throw PlacedError(axis, "expected a list of values, or a map with min and max");
    if (samples == 0 && !axis.is_list())
      throw PlacedError(axis, "a grid needs lists; set samples to sample from ranges");
  }
  if (samples == 0) return make_grid(vary, "set samples to try only some");
  std::vector<Variant> variants;
  std::set<std::string> names;
  Random random(seed);
  for (size_t tries = 0; variants.size() < samples && tries < 100 * samples; ++tries) {
    Variant variant{Value::map()};
    for (const Value& axis : vary.items)
      variant.assignments.set(axis.key, sample_value(axis, random, is_integer(axis.key)));
    if (names.insert(variant.name()).second) variants.push_back(variant);
  }
  return variants;
}

std::vector<Variant> crossed(const Value& listed, const std::vector<Variant>& variants) {
  if (listed.items.empty()) return variants;
  std::vector<Variant> all;
  for (const Value& changes : listed.items) {
    for (const Variant& variant : variants) {
      Variant both{changes};
      for (const Value& item : variant.assignments.items) both.assignments.set(item.key, item);
      if (std::ranges::count(all, both.name(), &Variant::name) > 0)
        throw PlacedError(changes, "this variant is listed twice");
      all.push_back(std::move(both));
    }
  }
  return all;
}

}  // namespace gipfel
