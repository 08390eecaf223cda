/* The shipped model plays a game against itself. Usage: self_play [RULES]
 * Build: cc self_play.c $(pkg-config --cflags --libs gipfel) */
#include <gipfel.h>
#include <stdio.h>

int main(int argc, char** argv) {
  gipfel_error error;
  gipfel_game* game = gipfel_game_new(argc > 1 ? argv[1] : "standard", NULL, &error);
  gipfel_model* model = game ? gipfel_model_load(NULL, &error) : NULL;
  gipfel_search* search = model ? gipfel_search_new(model, &error) : NULL;
  int failed = !search || gipfel_search_set(search, "simulations", "200", &error) < 0;

  /* GIPF has no rule against going round in circles, so cap the game. */
  for (int turns = 0; !failed && turns < 400 && gipfel_game_winner(game) == GIPFEL_NOBODY;
       ++turns) {
    const char* turn = gipfel_search_best_turn(search, game, &error);
    failed = !turn || gipfel_game_play(game, turn, &error) < 0;
  }
  const char* record = failed ? NULL : gipfel_game_record(game, &error);
  if (record) {
    fputs(record, stdout);
  } else {
    fprintf(stderr, "%s\n", error.message);
  }

  gipfel_search_free(search);
  gipfel_model_free(model);
  gipfel_game_free(game);
  return record ? 0 : 1;
}
