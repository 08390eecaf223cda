#pragma once

#include "base/value.h"

// The one meaning of overriding a setting, for `extends`, `--set`, grids and variants.
namespace gipfel {

// Lays each key of the map `over` on `base`. A map merges key by key, and keeps a shorthand that it
// is laid on. Anything else replaces what was there, as do `{}` and a map of another `type`.
void overlay(Value& base, const Value& over);

// Overrides the value at a dotted path. A number in the path picks an item of a list, from 0.
// Lists do not merge, so a whole item is replaced.
void assign(Value& document, std::string_view path, const Value& value);

// Tells which settings a document gives. It must not outlive the document.
class GivenKeys {
 public:
  explicit GivenKeys(const Value& document) : document_(document) {}

  // `path` is dotted, such as `training.batch` or `players.0.depth`.
  bool has(std::string_view path) const;

 private:
  const Value& document_;
};

}  // namespace gipfel
