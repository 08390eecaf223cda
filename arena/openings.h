#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/potentials/stack_turn.h"
#include "core/rules.h"

namespace gipfel {

class Schema;

// The lines that games start from: those of a file, or of the shipped books. Copies share them,
// and any thread may ask.
class Openings {
 public:
  using Line = std::vector<StackTurn>;

  // The key `openings`. Reading it reads the file.
  void declare(Schema& schema);

  // Whether the key is unset.
  bool empty() const { return name_.empty(); }
  // Such as `the shipped book`.
  std::string description() const;

  // An Error if it has no line that fits these rules. It passes if the key is unset.
  void check(const Rules& rules) const;
  // How many distinct lines fit.
  size_t count(const Rules& rules) const;
  // In an order that follows from the seed, and uses every line before it repeats any. It has no
  // turns if the key is unset.
  const Line& line(const Rules& rules, uint64_t seed, uint64_t number) const;

  // Of the turns as they are written, and 0 if the key is unset.
  uint32_t checksum() const;
  // An Error unless that is its checksum, as a run stored it.
  void check_unchanged(uint32_t stored) const;
  // A warning if `needed` starts would use some line twice, and otherwise empty.
  std::string shortage(const Rules& rules, uint64_t needed) const;

 private:
  class Source;

  std::string name_;
  std::shared_ptr<Source> source_;
};

}  // namespace gipfel
