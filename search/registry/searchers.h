#pragma once

#include "search/classic/classic_searcher.h"
#include "search/mcts/mcts_searcher.h"
#include "search/registry/searcher_table.h"

namespace gipfel {

// Every searcher, by its settings struct. The first is the default.
using Searchers = SearcherTable<MctsSettings, ClassicSettings>;

}  // namespace gipfel
