/* Gipfel's C interface: the rules of GIPF, a trained network, and search. See docs/library.md.
 *
 * - A function that can fail takes a gipfel_error, which may be NULL, and returns NULL or -1.
 * - Text is UTF-8. Text that is returned belongs to the object that it came from, and lasts until
 *   the next call on that object.
 * - There is no global state. Any number of threads may share a model; a game or a search is for
 *   one thread at a time, except for gipfel_search_stop.
 * - Objects may be freed in any order, and freeing NULL does nothing.
 */
#ifndef GIPFEL_H
#define GIPFEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if !defined(_WIN32)
#define GIPFEL_API __attribute__((visibility("default")))
#elif defined(libgipfel_EXPORTS)
#define GIPFEL_API __declspec(dllexport)
#else
#define GIPFEL_API __declspec(dllimport)
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming, performance-enum-size) */
typedef struct gipfel_error {
  char message[1024];
} gipfel_error;

typedef struct gipfel_game gipfel_game;
typedef struct gipfel_records gipfel_records;
typedef struct gipfel_model gipfel_model;
typedef struct gipfel_search gipfel_search;
typedef struct gipfel_analysis gipfel_analysis;
typedef struct gipfel_samples gipfel_samples;

enum { GIPFEL_WHITE = 0, GIPFEL_BLACK = 1, GIPFEL_NOBODY = 2 };
enum { GIPFEL_SPOTS = 37, GIPFEL_COUNTERS = 4, GIPFEL_ACTIONS = 158 };
enum { GIPFEL_FACTS = 8 };
/* These sizes are for games with potentials. */
enum { GIPFEL_STACK_INPUTS = 148, GIPFEL_STACK_COUNTERS = 14, GIPFEL_STACK_ACTIONS = 869 };
enum { GIPFEL_ROUTE_ACTIONS = 8, GIPFEL_STACK_FACTS = 14 };

/* A route is one way to make a turn, and its facts are move features. Its logit is
 * action_logits[action] plus fact_weights times its facts. A turn's logit is the highest among its
 * routes. */
typedef struct gipfel_route {
  int32_t turn; /* its place in gipfel_game_legal_turns, from 0 */
  int32_t action;
  int8_t facts[GIPFEL_FACTS];
} gipfel_route;

/* This is a route in a game with potentials, where the logits of several actions add up. */
typedef struct gipfel_stack_route {
  int32_t turn;
  int32_t action_count;
  int32_t actions[GIPFEL_ROUTE_ACTIONS];
  int8_t facts[GIPFEL_STACK_FACTS];
} gipfel_stack_route;

/* This is what analysis says of one turn. The last three texts are "" for a sound turn. */
typedef struct gipfel_review {
  double white_win_chance; /* after the turn, from 0 to 1 */
  double chance_lost;      /* by the mover */
  int32_t is_best;         /* 1 for the search's choice or its mirror image, and else 0 */
  const char* verdict;     /* "sound", "inaccuracy", "mistake" or "blunder" */
  const char* explanation; /* such as "lets Black capture a GIPF piece in two turns" */
  const char* refutation;  /* the turn and those that punish it, with a space between them */
  const char* better_line; /* the better turn and those expected after it */
} gipfel_review;
/* NOLINTEND(modernize-use-using, readability-identifier-naming, performance-enum-size) */

GIPFEL_API const char* gipfel_version(void);

/* Games */

/* `rules` is text such as "ultimate" or "basic reserve.black=13", or the same in YAML's flow
 * style, or NULL for Standard. `position` is position text, or NULL for the rules' start. */
GIPFEL_API gipfel_game* gipfel_game_new(const char* rules, const char* position,
                                        gipfel_error* error);
/* Reads the first game of any text that gipfel_records_read takes. */
GIPFEL_API gipfel_game* gipfel_game_read(const void* bytes, size_t size, gipfel_error* error);
GIPFEL_API void gipfel_game_free(gipfel_game* game);

GIPFEL_API const char* gipfel_game_rules(gipfel_game* game, gipfel_error* error);
GIPFEL_API const char* gipfel_game_position(gipfel_game* game, gipfel_error* error);
/* Returns the whole game, as gipfel_game_read takes it. */
GIPFEL_API const char* gipfel_game_record(gipfel_game* game, gipfel_error* error);
/* These three return lists with a space between turns: the turns so far; one legal turn for each
 * position that can be reached; and every way to make a turn, with its dot, for a user
 * interface. */
GIPFEL_API const char* gipfel_game_history(gipfel_game* game, gipfel_error* error);
GIPFEL_API const char* gipfel_game_legal_turns(gipfel_game* game, gipfel_error* error);
GIPFEL_API const char* gipfel_game_spellings(gipfel_game* game, gipfel_error* error);
/* Returns a turn that gipfel_game_play would take, with its dots, its forced takes and its marks.
 */
GIPFEL_API const char* gipfel_game_full_spelling(gipfel_game* game, const char* turn,
                                                 gipfel_error* error);

/* These two build a turn part by part, since one with potentials can have too many spellings to
 * list. `parts` is those chosen so far, with a semicolon between them; "" is none. The first gives
 * the parts that can come next, with a space between them, or "" once the turn is whole. The second
 * gives the position so far, with the same mover. The part "x" takes nothing; leave it out of the
 * turn for gipfel_game_play. */
GIPFEL_API const char* gipfel_game_next_parts(gipfel_game* game, const char* parts,
                                              gipfel_error* error);
GIPFEL_API const char* gipfel_game_position_after_parts(gipfel_game* game, const char* parts,
                                                        gipfel_error* error);

/* Returns 1 if the game's rules or its first position have potentials, and else 0. */
GIPFEL_API int gipfel_game_has_potentials(const gipfel_game* game);
GIPFEL_API int gipfel_game_mover(const gipfel_game* game);
/* Returns GIPFEL_NOBODY until the game is over. */
GIPFEL_API int gipfel_game_winner(const gipfel_game* game);
/* Returns 1 if rotating or mirroring the board takes one game's position to the other's, and else
 * 0. */
GIPFEL_API int gipfel_game_mirrors(const gipfel_game* game, const gipfel_game* other);

/* `turn` is in official notation, and may leave out forced takes. Each of these returns 0, or else
 * returns -1 and changes nothing. */
GIPFEL_API int gipfel_game_play(gipfel_game* game, const char* turn, gipfel_error* error);
GIPFEL_API int gipfel_game_undo(gipfel_game* game, gipfel_error* error);

/* Gives the inputs for running a network yourself, as docs/export.md describes. It fills in
 * GIPFEL_SPOTS and GIPFEL_COUNTERS numbers, and returns 0. */
GIPFEL_API int gipfel_game_inputs(const gipfel_game* game, int32_t* board, int32_t* counters,
                                  gipfel_error* error);
/* Fills in as many routes as `capacity` allows, and returns how many there are. A game that is over
 * has none. */
GIPFEL_API int gipfel_game_routes(const gipfel_game* game, gipfel_route* routes, size_t capacity,
                                  gipfel_error* error);
/* The two functions above fail on a game with potentials, which needs these. `stacks` gets
 * GIPFEL_STACK_INPUTS numbers, four for each spot, and `potentials` gets GIPFEL_STACK_COUNTERS. */
GIPFEL_API int gipfel_game_stack_inputs(const gipfel_game* game, int32_t* board, int32_t* counters,
                                        int32_t* stacks, int32_t* potentials, gipfel_error* error);
GIPFEL_API int gipfel_game_stack_routes(const gipfel_game* game, gipfel_stack_route* routes,
                                        size_t capacity, gipfel_error* error);

/* Records */

/* Reads every game of Gipfel's records, of typed turns, of Boardspace's SGF or of GF1's XML. */
GIPFEL_API gipfel_records* gipfel_records_read(const void* bytes, size_t size, gipfel_error* error);
GIPFEL_API void gipfel_records_free(gipfel_records* records);
GIPFEL_API size_t gipfel_records_count(const gipfel_records* records);
/* Returns a new game, which the caller must free. `index` counts from 0. A game that cannot be read
 * fails here, and spoils no other. */
GIPFEL_API gipfel_game* gipfel_records_game(const gipfel_records* records, size_t index,
                                            gipfel_error* error);

/* Returns the name that the game's record gave that side, or "". It lasts as long as the game. */
GIPFEL_API const char* gipfel_game_player(const gipfel_game* game, int side);
/* Returns the winner as gipfel_game_winner does, but also after a resignation or a loss on time,
 * until a turn is played or taken back. */
GIPFEL_API int gipfel_game_outcome(const gipfel_game* game);
/* Returns text such as "White wins: Black resigned", or "unfinished". */
GIPFEL_API const char* gipfel_game_result(gipfel_game* game, gipfel_error* error);

/* Models */

/* `path` is a `line` model's file or its run folder; NULL is the model that ships, which reads
 * its file for potentials when a game first needs it. */
GIPFEL_API gipfel_model* gipfel_model_load(const char* path, gipfel_error* error);
GIPFEL_API gipfel_model* gipfel_model_read(const void* bytes, size_t size, gipfel_error* error);
GIPFEL_API void gipfel_model_free(gipfel_model* model);

/* Returns the rules that the model has learned, with a semicolon between them. The text lasts as
 * long as the model. The shipped model lists those without potentials. */
GIPFEL_API const char* gipfel_model_rules(const gipfel_model* model);
/* Returns 1 if the model has learned the game's rules, and else 0. It plays other rules too, but
 * may misjudge them badly. */
GIPFEL_API int gipfel_model_has_learned(const gipfel_model* model, const gipfel_game* game,
                                        gipfel_error* error);

/* Evaluates the position with the network alone. `value` is for the mover, from -1 to 1. `policy`
 * gets a probability for each of gipfel_game_legal_turns, as far as `capacity` goes. Either may be
 * NULL. Returns the number of legal turns. */
GIPFEL_API int gipfel_model_evaluate(const gipfel_model* model, const gipfel_game* game,
                                     float* value, float* policy, size_t capacity,
                                     gipfel_error* error);

/* Search */

GIPFEL_API gipfel_search* gipfel_search_new(const gipfel_model* model, gipfel_error* error);
/* Returns a search with the settings of `gipfel analyze`: 10,000 simulations, on every turn. */
GIPFEL_API gipfel_search* gipfel_search_new_for_analysis(const gipfel_model* model,
                                                         gipfel_error* error);
GIPFEL_API void gipfel_search_free(gipfel_search* search);

/* Changes a setting, from the next start on. The names are "player" ("mcts" or "classic"),
 * "simulations", "depth", "time" (such as "250ms"), "level" (1 to 10), "elo", "seed", "threads",
 * each setting of PUCT, and "tries_every_turn", which spends a quarter of the simulations on
 * ranking all turns, as analysis does. A search ends at the first limit that is set, or with none
 * after 1600 simulations; a "simulations" of 0 lifts that too. With no seed, a level or an elo
 * varies at random. */
GIPFEL_API int gipfel_search_set(gipfel_search* search, const char* name, const char* value,
                                 gipfel_error* error);

/* Searches to the limits and returns the best turn, as start, run and turn 0 together would. */
GIPFEL_API const char* gipfel_search_best_turn(gipfel_search* search, const gipfel_game* game,
                                               gipfel_error* error);

/* Starts on a copy of the game. */
GIPFEL_API int gipfel_search_start(gipfel_search* search, const gipfel_game* game,
                                   gipfel_error* error);
/* Starts a search of only `turns`, a list with a space between them. */
GIPFEL_API int gipfel_search_start_among(gipfel_search* search, const gipfel_game* game,
                                         const char* turns, gipfel_error* error);
/* Searches for about `seconds`, or with 0 to the end. Returns 1 once the search is over, and else
 * 0. Cutting an "mcts" search into pieces does not change what it finds. */
GIPFEL_API int gipfel_search_run(gipfel_search* search, double seconds, gipfel_error* error);
/* Ends the search that has started. Any thread may call it. */
GIPFEL_API void gipfel_search_stop(gipfel_search* search);

/* After a run, returns how many turns the search has rated, with mirror images as one. They are
 * ranked from 0, which is its choice, and their values never rise. */
GIPFEL_API int gipfel_search_count(const gipfel_search* search);
GIPFEL_API const char* gipfel_search_turn(gipfel_search* search, int rank, gipfel_error* error);
/* Returns the turn of that rank, and the turns expected after it. */
GIPFEL_API const char* gipfel_search_variation(gipfel_search* search, int rank,
                                               gipfel_error* error);
/* The value is for the mover, from -1 to 1. Both functions return 0 for a rank that does not
 * exist. */
GIPFEL_API double gipfel_search_value(const gipfel_search* search, int rank);
GIPFEL_API uint32_t gipfel_search_visits(const gipfel_search* search, int rank);

/* Analysis */

/* Searches every position of the game, as `gipfel analyze` does, and reviews each turn. A
 * `simulations` of 0 gives each position that command's 10,000. */
GIPFEL_API gipfel_analysis* gipfel_analysis_of_game(const gipfel_model* model,
                                                    const gipfel_game* game, int64_t simulations,
                                                    gipfel_error* error);
/* Reviews one turn that could be played in the game, from searches that you have run: one in the
 * game's position, and one after the turn. Give the variation of rank 0 from each, with its mover's
 * chance of winning, which is (1 + value) / 2. `reply` may be NULL if the turn ends the game. */
GIPFEL_API gipfel_analysis* gipfel_analysis_of_turn(const gipfel_game* game, const char* turn,
                                                    const char* best, double best_chance,
                                                    const char* reply, double reply_chance,
                                                    gipfel_error* error);
GIPFEL_API void gipfel_analysis_free(gipfel_analysis* analysis);
/* Returns the review of that turn, counted from 0, or NULL after the last. It lasts as long as the
 * analysis. */
GIPFEL_API const gipfel_review* gipfel_analysis_review(const gipfel_analysis* analysis,
                                                       size_t turn);

/* Training samples */

/* Loads one shard's samples. Their values are TD(lambda) targets: a lambda of 0 gives the search's
 * value, and 1 the game's outcome. */
GIPFEL_API gipfel_samples* gipfel_samples_load(const char* path, double lambda,
                                               gipfel_error* error);
GIPFEL_API void gipfel_samples_free(gipfel_samples* samples);

/* The arrays have a row for each sample, of GIPFEL_SPOTS, GIPFEL_COUNTERS, 1 and GIPFEL_ACTIONS
 * numbers, with the meanings that the ONNX export gives them. They last as long as the samples. */
GIPFEL_API size_t gipfel_samples_count(const gipfel_samples* samples);
GIPFEL_API const int32_t* gipfel_samples_boards(const gipfel_samples* samples);
GIPFEL_API const int32_t* gipfel_samples_counters(const gipfel_samples* samples);
GIPFEL_API const float* gipfel_samples_values(const gipfel_samples* samples);
GIPFEL_API const float* gipfel_samples_policies(const gipfel_samples* samples);

#ifdef __cplusplus
}
#endif

#endif
