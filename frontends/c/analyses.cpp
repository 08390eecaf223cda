#include <deque>

#include "base/text.h"
#include "frontends/c/handles.h"
#include "search/registry/search_settings.h"

using namespace gipfel;

struct gipfel_analysis {  // NOLINT(readability-identifier-naming): the name is the C header's
  std::vector<gipfel_review> reviews;
  std::deque<std::string> texts;  // The reviews point into these, which a deque never moves.

  void add(const StackPosition& position, const TurnReview& review) {
    const auto kept = [&](const std::string& text) { return texts.emplace_back(text).c_str(); };
    const auto line = [&](const auto& turns) {
      return kept(join(turn_texts(position, turns), " "));
    };
    const double chance = review.win_chance;
    reviews.push_back({position.mover == Colour::kWhite ? chance : 1 - chance, review.chance_lost,
                       review.is_best ? 1 : 0, review.verdict_name(), kept(review.explanation),
                       line(review.refutation), line(review.better_line)});
  }
};

namespace {

RatedTurn given_line(AnyGame game, const char* turns, double win_chance, const char* name) {
  return with_place(name, [&] {
    if (std::clamp(win_chance, 0.0, 1.0) != win_chance) throw Error("a chance must be from 0 to 1");
    RatedTurn rated{{}, win_chance};
    for (const std::string_view text : split_words(turns == nullptr ? "" : turns))
      game.play(rated.variation.emplace_back(given_turn(game, text)));
    if (rated.variation.empty()) throw Error("it has no turn");
    return rated;
  });
}

}  // namespace

gipfel_analysis* gipfel_analysis_of_game(const gipfel_model* model, const gipfel_game* game,
                                         int64_t simulations, gipfel_error* error) {
  return guarded(error, [&] {
    SearchSettings settings = SearchSettings::for_analysis();
    if (simulations != 0) settings.set("simulations", std::to_string(simulations));
    const AnyGame& played = given(game).game;
    const auto positions = analyse_game(played, *settings.searchers.make(settings.player),
                                        settings.request(*given(model).evaluator), 1);
    auto analysis = std::make_unique<gipfel_analysis>();
    for (size_t i = 0; i < played.length(); ++i)
      analysis->add(played.position(i), positions[i].review);
    return analysis.release();
  });
}

gipfel_analysis* gipfel_analysis_of_turn(const gipfel_game* game, const char* turn,
                                         const char* best, double best_chance, const char* reply,
                                         double reply_chance, gipfel_error* error) {
  return guarded(error, [&] {
    const AnyGame& before = given(game).game;
    const StackTurn played = given_turn(before, &given(turn));
    const RatedTurn choice = given_line(before, best, best_chance, "best");
    AnyGame after = before;
    after.play(played);
    const RatedTurn answer =
        after.winner() ? RatedTurn() : given_line(after, reply, reply_chance, "reply");
    auto analysis = std::make_unique<gipfel_analysis>();
    analysis->add(before.position(),
                  review_turn(before.rules(), before.position(), played, choice, answer));
    return analysis.release();
  });
}

void gipfel_analysis_free(gipfel_analysis* analysis) { delete analysis; }

const gipfel_review* gipfel_analysis_review(const gipfel_analysis* analysis, size_t turn) {
  return analysis == nullptr || turn >= analysis->reviews.size() ? nullptr
                                                                 : &analysis->reviews[turn];
}
