#pragma once

#include "arena/player_settings.h"

namespace gipfel {

// Which positions a book holds.
struct BookShape {
  int depth = 4;
  size_t positions = 20'000;
  size_t width = 4;
  double max_loss = 0.1;
};

struct ShownTreeSettings {
  size_t boards = 60;
  uint64_t games = 50;

  void declare(Schema& schema);
};

struct BookSettings {
  int64_t seed = 1;
  Rules rules;
  PlayerSettings player;
  BookShape shape;
  double margin = 0.05;
  uint64_t games = 400;
  int64_t game_simulations = 16;
  ShownTreeSettings tree;

  void declare(Schema& schema);
  // Returns the player of the games that measure the book.
  PlayerSettings game_player() const;
};

}  // namespace gipfel
