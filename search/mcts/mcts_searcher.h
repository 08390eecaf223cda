#pragma once

#include <memory>

#include "search/mcts/puct_settings.h"
#include "search/searcher.h"

namespace gipfel {

// The searcher `mcts`: PUCT on any number of threads.
struct MctsSettings : PuctSettings {
  static constexpr SearcherInfo kInfo{.name = "mcts",
                                      .uses_network = true,
                                      .limit_keys = "simulations time clock increment level elo",
                                      .settings_key = "puct",
                                      .settings_help = "The settings of PUCT."};

  std::unique_ptr<Searcher> make_searcher() const;
  bool operator==(const MctsSettings&) const = default;
};

}  // namespace gipfel
