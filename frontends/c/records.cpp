#include "core/text/position_text.h"
#include "frontends/c/handles.h"

using namespace gipfel;

struct gipfel_records {  // NOLINT(readability-identifier-naming): the name is the C header's
  std::vector<RecordReading> readings;
};

gipfel_records* gipfel_records_read(const void* bytes, size_t size, gipfel_error* error) {
  return guarded(error, [&] {
    auto readings = read_each_record(given_bytes(bytes, size));
    if (readings.empty()) throw Error("it holds no turns and no position");
    return new gipfel_records{std::move(readings)};
  });
}

void gipfel_records_free(gipfel_records* records) { delete records; }

size_t gipfel_records_count(const gipfel_records* records) {
  return records == nullptr ? 0 : records->readings.size();
}

gipfel_game* gipfel_records_game(const gipfel_records* records, size_t index, gipfel_error* error) {
  return guarded(error, [&] {
    if (index >= given(records).readings.size()) throw Error("there is no game {}", index);
    try {
      return new gipfel_game{RecordReading(records->readings[index]).get(), {}};
    } catch (const RecordError& problem) {
      throw Error("{}\nThe position: {}", problem.what(), position_text(problem.position));
    }
  });
}

gipfel_game* gipfel_game_read(const void* bytes, size_t size, gipfel_error* error) {
  const std::unique_ptr<gipfel_records> records(gipfel_records_read(bytes, size, error));
  return records ? gipfel_records_game(records.get(), 0, error) : nullptr;
}

const char* gipfel_game_player(const gipfel_game* game, int side) {
  const bool is_side = side == GIPFEL_WHITE || side == GIPFEL_BLACK;
  return game == nullptr || !is_side ? "" : game->players[static_cast<Colour>(side)].c_str();
}

int gipfel_game_outcome(const gipfel_game* game) {
  const auto won = game == nullptr ? std::nullopt : game->winner();
  return won ? static_cast<int>(*won) : GIPFEL_NOBODY;
}

const char* gipfel_game_result(gipfel_game* game, gipfel_error* error) {
  return guarded(error, [&] { return (given(game).text = given(game).result_text()).c_str(); });
}
