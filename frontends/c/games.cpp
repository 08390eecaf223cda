#include "base/text.h"
#include "base/version.h"
#include "core/potentials/stack_symmetry.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/c/handles.h"
#include "models/network/plain_inputs.h"
#include "models/network/stack_inputs.h"

using namespace gipfel;

static_assert(int{GIPFEL_FACTS} == kMoveFeatureCount &&
              int{GIPFEL_STACK_FACTS} == kStackMoveFeatureCount);
static_assert(GIPFEL_STACK_INPUTS == kSpotCount * kStackSlots &&
              GIPFEL_STACK_COUNTERS == kStackCounters &&
              GIPFEL_STACK_ACTIONS == kStackActionCount &&
              GIPFEL_ROUTE_ACTIONS == StackActionEncoding().all_actions.size());

namespace {

template <typename Write>
const char* text_of(gipfel_game* handle, gipfel_error* error, const Write& write) {
  return guarded(error, [&] { return (given(handle).text = write(given(handle).game)).c_str(); });
}

std::string listed(const StackPosition& position, std::span<const StackTurn> turns, Dots dots) {
  std::vector<std::string> texts;
  for (const StackTurn& turn : turns) texts.push_back(turn_text(position, turn, dots));
  return join(texts, " ");
}

TurnSoFar turn_so_far(const AnyGame& game, const char* parts) {
  return continue_turn(game.rules(), game.position(), &given(parts));
}

TurnList plain_list(const AnyGame& game) {
  if (game.has_potentials()) {
    throw Error(
        "the game has potentials, so use gipfel_game_stack_inputs and gipfel_game_stack_routes");
  }
  TurnList list;
  list.generate(game.rules(), game.as<Gipf>().position());
  return list;
}

StackTurnList stack_list(const AnyGame& game) {
  if (!game.has_potentials())
    throw Error("the game has no potentials, so use gipfel_game_inputs and gipfel_game_routes");
  StackTurnList list;
  list.generate(game.rules(), game.position());
  return list;
}

void copy_inputs(const Position& settled, int32_t* board, int32_t* counters) {
  const PlainInputs inputs(settled);
  std::ranges::copy(inputs.board, &given(board));
  std::ranges::copy(inputs.counters, &given(counters));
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
    const AnyGame game = position == nullptr
                             ? AnyGame(parsed)
                             : AnyGame(parsed, parse_stack_position(position, parsed));
    return new gipfel_game{{game, {}, {}}, {}};
  });
}

void gipfel_game_free(gipfel_game* game) { delete game; }

const char* gipfel_game_rules(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const AnyGame& each) { return rules_text(each.rules()); });
}

const char* gipfel_game_position(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const AnyGame& each) { return position_text(each.position()); });
}

const char* gipfel_game_record(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [&](const AnyGame& /*its own*/) { return record_text(*game); });
}

const char* gipfel_game_history(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const AnyGame& each) {
    return join(turn_texts(each.position(0), each.turns()), " ");
  });
}

const char* gipfel_game_legal_turns(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const AnyGame& each) {
    return listed(each.position(), each.legal_turns(), Dots::kWhereNeeded);
  });
}

const char* gipfel_game_spellings(gipfel_game* game, gipfel_error* error) {
  return text_of(game, error, [](const AnyGame& each) {
    return listed(each.position(), unmerged_turns(each.rules(), each.position()), Dots::kAlways);
  });
}

const char* gipfel_game_full_spelling(gipfel_game* game, const char* turn, gipfel_error* error) {
  return text_of(game, error, [&](const AnyGame& each) {
    return turn_text(each.position(), given_turn(each, &given(turn)), Dots::kAlways);
  });
}

const char* gipfel_game_next_parts(gipfel_game* game, const char* parts, gipfel_error* error) {
  return text_of(game, error,
                 [&](const AnyGame& each) { return join(turn_so_far(each, parts).next, " "); });
}

const char* gipfel_game_position_after_parts(gipfel_game* game, const char* parts,
                                             gipfel_error* error) {
  return text_of(game, error, [&](const AnyGame& each) {
    return position_text(turn_so_far(each, parts).position);
  });
}

int gipfel_game_has_potentials(const gipfel_game* game) {
  return game != nullptr && game->game.has_potentials() ? 1 : 0;
}

int gipfel_game_mover(const gipfel_game* game) {
  return game == nullptr ? GIPFEL_NOBODY : static_cast<int>(game->game.mover());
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
    AnyGame& played = given(game).game;
    played.play(given_turn(played, &given(turn)));
    forget_result(*game);
    return 0;
  });
}

int gipfel_game_undo(gipfel_game* game, gipfel_error* error) {
  return guarded(error, [&] {
    if (given(game).game.length() == 0) throw Error("there is no turn to take back");
    game->game.undo();
    forget_result(*game);
    return 0;
  });
}

int gipfel_game_inputs(const gipfel_game* game, int32_t* board, int32_t* counters,
                       gipfel_error* error) {
  return guarded(error, [&] {
    copy_inputs(plain_list(given(game).game).settled(), board, counters);
    return 0;
  });
}

int gipfel_game_routes(const gipfel_game* game, gipfel_route* routes, size_t capacity,
                       gipfel_error* error) {
  return guarded(error, [&] {
    const TurnList list = plain_list(given(game).game);
    for (const ActionEncoding& encoding :
         list.encodings().first(std::min(capacity, list.encodings().size()))) {
      given(routes) = {
          static_cast<int32_t>(encoding.turn), static_cast<int32_t>(encoding.action), {}};
      std::ranges::copy(encoding.move_features, routes++->facts);
    }
    return static_cast<int>(list.encodings().size());
  });
}

int gipfel_game_stack_inputs(const gipfel_game* game, int32_t* board, int32_t* counters,
                             int32_t* stacks, int32_t* potentials, gipfel_error* error) {
  return guarded(error, [&] {
    const StackPosition settled = stack_list(given(game).game).settled();
    copy_inputs(settled.tops(), board, counters);
    const StackInputs inputs(settled);
    std::ranges::copy(inputs.stacks, &given(stacks));
    std::ranges::copy(inputs.counters, &given(potentials));
    return 0;
  });
}

int gipfel_game_stack_routes(const gipfel_game* game, gipfel_stack_route* routes, size_t capacity,
                             gipfel_error* error) {
  return guarded(error, [&] {
    const StackTurnList list = stack_list(given(game).game);
    list.require_whole();
    for (const StackActionEncoding& encoding :
         list.encodings().first(std::min(capacity, list.encodings().size()))) {
      given(routes) = {static_cast<int32_t>(encoding.turn), encoding.action_count, {}, {}};
      std::ranges::copy(encoding.actions(), routes->actions);
      std::ranges::copy(encoding.move_features, routes++->facts);
    }
    return static_cast<int>(list.encodings().size());
  });
}
