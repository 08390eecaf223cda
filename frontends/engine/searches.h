#pragma once

#include <functional>
#include <string>

#include "search/searcher.h"

// These functions do the work behind `go`, and write the lines that report on it.
namespace gipfel {

// A job connects a `go` command that is under way to the engine's input and output.
struct GoJob {
  const AnyGame& game;
  std::function<bool()> is_stopped;  // It is polled often.
  std::function<void(const std::string&)> say;
};

// Searches, and reports the best `lines` turns as it goes. Returns the principal variation. The
// game must not be over.
std::vector<StackTurn> search_and_report(const GoJob& job, Searcher& searcher,
                                         const SearchRequest& request, int lines);

// Reports each turn's count and then `nodes <count>`. A stopped count has no total.
void count_perft(const GoJob& job, int depth);

}  // namespace gipfel
