#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/potentials/stack_turn.h"
#include "core/rules.h"

namespace gipfel {

class Schema;

// The lines that games start from, read from a file or from the shipped books. Copies share the
// lines, and any thread may use them.
class Openings {
 public:
  using Line = std::vector<StackTurn>;

  Openings() = default;
  // Reads a file, a book's run folder, or the shipped books for `default`.
  explicit Openings(std::string name);

  // Declares the key `openings`. Reading that key reads the file.
  void declare(Schema& schema);

  // Whether the key is unset.
  bool empty() const { return name_.empty(); }
  bool is_shipped() const;
  // Names the source for a reader, such as `the shipped book`.
  std::string description() const;

  // Returns the rules that the lines are for, if the source names just one rule set.
  std::optional<Rules> sole_rules() const;

  // Throws if no line fits these rules. It passes if the key is unset.
  void check(const Rules& rules) const;
  // Returns how many distinct lines fit these rules.
  size_t count(const Rules& rules) const;
  // Returns the `number`th line of a seeded order, which repeats after `count` lines. The line is
  // empty if the key is unset.
  const Line& line(const Rules& rules, uint64_t seed, uint64_t number) const;

  // Returns a checksum of the turns as they are written, or 0 if the key is unset. Call it after
  // check() for each of the run's rules.
  uint32_t checksum() const;
  // Throws unless the checksum that a run stored is the present one.
  void check_unchanged(uint32_t stored) const;
  // Returns a warning if `needed` starts would use some line twice, and otherwise an empty text.
  std::string shortage(const Rules& rules, uint64_t needed) const;

 private:
  class Source;

  std::string name_;
  std::shared_ptr<Source> source_;
};

}  // namespace gipfel
