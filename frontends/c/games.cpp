#include "base/text.h"
#include "base/version.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/c/handles.h"

using namespace gipfel;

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

}  // namespace

const char* gipfel_version() { return program_version().data(); }

gipfel_game* gipfel_game_new(const char* rules, const char* position, gipfel_error* error) {
  return guarded(error, [&] {
    const Rules parsed = rules == nullptr ? Rules() : parse_rules(rules);
    return new gipfel_game{
        Game(parsed, position == nullptr ? parsed.start() : parse_position(position, parsed)), {}};
  });
}

gipfel_game* gipfel_game_read(const void* bytes, size_t size, gipfel_error* error) {
  return guarded(error, [&] {
    try {
      auto records = parse_records(given_bytes(bytes, size));
      if (records.empty()) throw Error("it holds no turns and no position");
      return new gipfel_game{std::move(records.front().game), {}};
    } catch (const RecordError& problem) {
      throw Error("{}\nThe position: {}", problem.what(), position_text(problem.position));
    }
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
  return text_of(game, error, [](const Game& each) { return record_text({each, {}, {}}); });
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

int gipfel_game_play(gipfel_game* game, const char* turn, gipfel_error* error) {
  return guarded(error, [&] {
    Game& played = given(game).game;
    played.play(
        parse_turn(played.rules(), played.position(), &given(turn), ForcedTakes::kMayBeLeftOut));
    return 0;
  });
}

int gipfel_game_undo(gipfel_game* game, gipfel_error* error) {
  return guarded(error, [&] {
    if (given(game).game.turns().empty()) throw Error("there is no turn to take back");
    game->game.undo();
    return 0;
  });
}
