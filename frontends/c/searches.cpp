#include "base/stopwatch.h"
#include "base/text.h"
#include "core/text/turn_text.h"
#include "frontends/c/handles.h"
#include "search/player.h"
#include "search/registry/search_settings.h"

using namespace gipfel;

struct gipfel_search {  // NOLINT(readability-identifier-naming): the name is the C header's
  std::shared_ptr<const Evaluator> evaluator;
  SearchSettings settings;
  std::unique_ptr<Searcher> searcher;  // null until a start, and after a failure
  SearchSettings last_started;
  AnyGame game;
  StopFlag is_over = false;
  std::vector<RankedTurn> ranked;
  std::string text;

  const RankedTurn* at(int rank) const {
    return rank >= 0 && rank < std::ssize(ranked) ? &ranked[rank] : nullptr;
  }
  const RankedTurn& ranked_turn(int rank) const {
    if (at(rank) == nullptr) throw Error("the search has no turn of rank {}", rank);
    return ranked[rank];
  }
};

namespace {

int start(gipfel_search& search, const gipfel_game* handle, std::optional<std::string_view> among) {
  auto searcher = std::move(search.searcher);
  search.ranked.clear();
  const AnyGame& game = given(handle).game;
  if (game.winner()) throw Error("the game is over");
  const SearchSettings& settings = search.settings;
  SearchRequest request = settings.request(*search.evaluator);
  if (among)
    request.root_turns = parse_alternatives(game.rules(), game.position(), split_words(*among),
                                            ForcedTakes::kMayBeLeftOut);
  const SearchSettings& last = search.last_started;
  if (!searcher || settings.player != last.player || settings.searchers != last.searchers)
    searcher = settings.searchers.make(settings.player);
  search.last_started = settings;
  search.game = game;
  search.is_over = false;
  searcher->start(game, request);
  search.searcher = std::move(searcher);
  return 0;
}

}  // namespace

gipfel_search* gipfel_search_new(const gipfel_model* model, gipfel_error* error) {
  return guarded(error, [&] {
    auto search = std::make_unique<gipfel_search>();
    search->evaluator = given(model).evaluator;
    return search.release();
  });
}

gipfel_search* gipfel_search_new_for_analysis(const gipfel_model* model, gipfel_error* error) {
  gipfel_search* const search = gipfel_search_new(model, error);
  if (search != nullptr) search->settings = SearchSettings::for_analysis();
  return search;
}

void gipfel_search_free(gipfel_search* search) { delete search; }

int gipfel_search_set(gipfel_search* search, const char* name, const char* value,
                      gipfel_error* error) {
  return guarded(error, [&] {
    given(search).settings.set(&given(name), &given(value));
    return 0;
  });
}

int gipfel_search_start(gipfel_search* search, const gipfel_game* game, gipfel_error* error) {
  return guarded(error, [&] { return start(given(search), game, std::nullopt); });
}

int gipfel_search_start_among(gipfel_search* search, const gipfel_game* game, const char* turns,
                              gipfel_error* error) {
  return guarded(error, [&] { return start(given(search), game, turns == nullptr ? "" : turns); });
}

int gipfel_search_run(gipfel_search* search, double seconds, gipfel_error* error) {
  return guarded(error, [&] {
    auto searcher = std::move(given(search).searcher);
    if (!searcher) throw Error("no search has started");
    if (!search->is_over || search->ranked.empty()) {
      search->ranked.clear();
      const Stopwatch clock;
      bool is_paused = false;
      int64_t polls = 0;
      searcher->run({[&] {
        is_paused = seconds > 0 && ++polls % 16 == 0 && clock.seconds() >= seconds;
        return is_paused || search->is_over;
      }});
      if (!is_paused) search->is_over = true;
      search->ranked = searcher->ranked_turns();
    }
    search->searcher = std::move(searcher);
    return search->is_over ? 1 : 0;
  });
}

void gipfel_search_stop(gipfel_search* search) {
  if (search != nullptr) search->is_over = true;
}

const char* gipfel_search_best_turn(gipfel_search* search, const gipfel_game* game,
                                    gipfel_error* error) {
  if (gipfel_search_start(search, game, error) < 0 || gipfel_search_run(search, 0, error) < 0)
    return nullptr;
  return gipfel_search_turn(search, 0, error);
}

int gipfel_search_count(const gipfel_search* search) {
  return search == nullptr ? 0 : static_cast<int>(search->ranked.size());
}

const char* gipfel_search_turn(gipfel_search* search, int rank, gipfel_error* error) {
  return guarded(error, [&] {
    const StackTurn& turn = given(search).ranked_turn(rank).turn;
    return (search->text = turn_text(search->game.position(), turn)).c_str();
  });
}

const char* gipfel_search_variation(gipfel_search* search, int rank, gipfel_error* error) {
  return guarded(error, [&] {
    const StackTurn& first = given(search).ranked_turn(rank).turn;
    return (search->text =
                join(turn_texts(search->game.position(), search->searcher->variation(first)), " "))
        .c_str();
  });
}

double gipfel_search_value(const gipfel_search* search, int rank) {
  return search == nullptr || search->at(rank) == nullptr ? 0 : search->at(rank)->shown_value;
}

uint32_t gipfel_search_visits(const gipfel_search* search, int rank) {
  return search == nullptr || search->at(rank) == nullptr ? 0 : search->at(rank)->visits;
}
