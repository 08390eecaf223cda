#pragma once

#include <memory>

#include "search/searcher.h"

namespace gipfel {

// The searcher `classic`. It has no settings, since it is the fixed scale of strength.
struct ClassicSettings {
  static constexpr SearcherInfo kInfo{.name = "classic", .limit_keys = "depth"};

  void declare(Schema& /*schema*/) {}
  std::unique_ptr<Searcher> make_searcher() const;
  bool operator==(const ClassicSettings&) const = default;
};

}  // namespace gipfel
