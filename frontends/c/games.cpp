#include "base/text.h"
#include "base/version.h"
#include "core/records/record.h"
#include "core/symmetry.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/c/handles.h"
#include "models/network/plain_inputs.h"

using namespace gipfel;

static_assert(int{GIPFEL_FACTS} == kFactCount);

namespace {

template <typename Write>
const char* text_of(gipfel_game* handle, gipfel_error* error, const Write& write) {
  return guarded(error, [&] { return (given(handle).text = write(given(handle).game)).c_str(); });
}

std::string listed(const Position& position, std::span<const Turn> turns, Dots dots) {
  std::vector<std::string> texts;
  for (const Turn turn : turns) texts.push_back(turn_text(position, turn, dots));
  return join(texts, " ");
}

void forget_result(Record& record) {
  record.awarded.reset();
  record.note.clear();
}

}  // namespace

const char* gipfel_version() { return program_version().data(); }

gipfel_game* gipfel_game_new(const char* rules, const char* position, gipfel_error* error) {
  return guarded(error, [&] {
    const Rules parsed = rules == nullptr ? Rules() : parse_rules(rules);
    return new gipfel_game{
        {Game(parsed, position == nullptr ? parsed.start() : parse_position(position, parsed)),
         {},
         {}},
        {}};
  });
}

void gipfel_game_free(gipfel_game* game) { delete game; }

const char* gipfel_game_rules(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const Game& each) { return rules_text(each.rules()); });
}

const char* gipfel_game_position(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const Game& each) { return position_text(each.position()); });
}

const char* gipfel_game_record(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [&](const Game& /*its own*/) { return record_text(*game); });
}

const char* gipfel_game_history(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const Game& each) {
    return join(turn_texts(each.positions().front(), each.turns()), " ");
  });
}

const char* gipfel_game_legal_turns(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const Game& each) {
    TurnList list;
    list.generate(each.rules(), each.position());
    return listed(each.position(), list.turns(), Dots::kWhereNeeded);
  });
}

const char* gipfel_game_spellings(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const Game& each) {
    return listed(each.position(), unmerged_turns(each.rules(), each.position()), Dots::kAlways);
  });
}

int gipfel_game_mover(const gipfel_game* game) {
  return game == nullptr ? GIPFEL_NOBODY : static_cast<int>(game->game.position().mover);
}

int gipfel_game_winner(const gipfel_game* game) {
  const auto won = game == nullptr ? std::nullopt : game->game.winner();
  return won ? static_cast<int>(*won) : GIPFEL_NOBODY;
}

int gipfel_game_mirrors(const gipfel_game* game, const gipfel_game* other) {
  if (game == nullptr || other == nullptr) return 0;
  return are_mirror_images(game->game.position(), other->game.position()) ? 1 : 0;
}

int gipfel_game_play(gipfel_game* game, const char* turn, gipfel_error* error) {
  return guarded(error, [&] {
    Game& played = given(game).game;
    played.play(
        parse_turn(played.rules(), played.position(), &given(turn), ForcedTakes::kMayBeLeftOut));
    forget_result(*game);
    return 0;
  });
}

int gipfel_game_undo(gipfel_game* game, gipfel_error* error) {
  return guarded(error, [&] {
    if (given(game).game.turns().empty()) throw Error("there is no turn to take back");
    game->game.undo();
    forget_result(*game);
    return 0;
  });
}

int gipfel_game_inputs(const gipfel_game* game, int32_t* board, int32_t* counters,
                       gipfel_error* error) {
  return guarded(error, [&] {
    TurnList list;
    list.generate(given(game).game.rules(), given(game).game.position());
    const PlainInputs inputs(list.settled());
    std::ranges::copy(inputs.board, &given(board));
    std::ranges::copy(inputs.counters, &given(counters));
    return 0;
  });
}

int gipfel_game_routes(const gipfel_game* game, gipfel_route* routes, size_t capacity,
                       gipfel_error* error) {
  return guarded(error, [&] {
    TurnList list;
    list.generate(given(game).game.rules(), given(game).game.position());
    for (const Route& route : list.routes().first(std::min(capacity, list.routes().size()))) {
      given(routes) = {static_cast<int32_t>(route.turn), static_cast<int32_t>(route.action), {}};
      std::ranges::copy(route.facts, routes++->facts);
    }
    return static_cast<int>(list.routes().size());
  });
}
