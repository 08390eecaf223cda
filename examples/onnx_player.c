/* Picks a turn with an exported network in ONNX Runtime, with no search.
 * Usage: onnx_player MODEL.onnx [TURN...]
 * Build: cc onnx_player.c $(pkg-config --cflags --libs gipfel libonnxruntime) */
#include <gipfel.h>
#include <onnxruntime_c_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const OrtApi* ort;
static gipfel_error error;

static void require(int holds, const char* message) {
  if (holds) return;
  fputs(message, stderr);
  fputs("\n", stderr);
  exit(1);
}

static void check(const OrtStatus* status) {
  require(!status, status ? ort->GetErrorMessage(status) : "");
}

/* A batch of one position. */
static OrtValue* input_of(int32_t* numbers, int64_t count) {
  const int64_t shape[] = {1, count};
  OrtMemoryInfo* memory = NULL;
  OrtValue* tensor = NULL;
  check(ort->CreateCpuMemoryInfo(OrtArenaAllocator, OrtMemTypeDefault, &memory));
  check(ort->CreateTensorWithDataAsOrtValue(memory, numbers, count * sizeof *numbers, shape, 2,
                                            ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32, &tensor));
  ort->ReleaseMemoryInfo(memory);
  return tensor;
}

static const float* numbers_of(OrtValue* tensor) {
  void* data = NULL;
  check(ort->GetTensorMutableData(tensor, &data));
  return data;
}

/* The place among the legal turns of the one with the highest logit. */
static int best_turn(const gipfel_game* game, const float* logits, const float* weights) {
  const int count = gipfel_game_routes(game, NULL, 0, &error);
  require(count > 0, count == 0 ? "the game is over" : error.message);
  gipfel_route* routes = calloc(count, sizeof *routes);
  require(routes && gipfel_game_routes(game, routes, count, &error) == count, "out of memory");
  int best = -1;
  float highest = 0;
  for (int i = 0; i < count; ++i) {
    float logit = logits[routes[i].action];
    for (int fact = 0; fact < GIPFEL_FACTS; ++fact)
      logit += weights[fact] * (float)routes[i].facts[fact];
    if (best < 0 || logit > highest) {
      best = routes[i].turn;
      highest = logit;
    }
  }
  free(routes);
  return best;
}

static void print_choice(OrtSession* session, gipfel_game* game) {
  int32_t board[GIPFEL_SPOTS];
  int32_t counters[GIPFEL_COUNTERS];
  require(gipfel_game_inputs(game, board, counters, &error) == 0, error.message);
  const char* input_names[] = {"board", "counters"};
  const char* output_names[] = {"value", "action_logits", "fact_weights"};
  OrtValue* inputs[] = {input_of(board, GIPFEL_SPOTS), input_of(counters, GIPFEL_COUNTERS)};
  OrtValue* outputs[] = {NULL, NULL, NULL};
  check(ort->Run(session, NULL, input_names, (const OrtValue* const*)inputs, 2, output_names, 3,
                 outputs));

  int skipped = best_turn(game, numbers_of(outputs[1]), numbers_of(outputs[2]));
  const char* turn = gipfel_game_legal_turns(game, &error);
  require(turn != NULL, error.message);
  for (; skipped > 0; --skipped) turn += strcspn(turn, " ") + 1;
  printf("%.*s, with a value of %.3f\n", (int)strcspn(turn, " "), turn, *numbers_of(outputs[0]));
  for (int i = 0; i < 2; ++i) ort->ReleaseValue(inputs[i]);
  for (int i = 0; i < 3; ++i) ort->ReleaseValue(outputs[i]);
}

int main(int argc, char** argv) {
  require(argc > 1, "Usage: onnx_player MODEL.onnx [TURN...]");
  gipfel_game* game = gipfel_game_new("standard", NULL, &error);
  require(game != NULL, error.message);
  for (int i = 2; i < argc; ++i)
    require(gipfel_game_play(game, argv[i], &error) == 0, error.message);

  ort = OrtGetApiBase()->GetApi(ORT_API_VERSION);
  require(ort != NULL, "ONNX Runtime is older than its header");
  OrtEnv* environment = NULL;
  OrtSessionOptions* options = NULL;
  OrtSession* session = NULL;
  check(ort->CreateEnv(ORT_LOGGING_LEVEL_ERROR, "gipfel", &environment));
  check(ort->CreateSessionOptions(&options));
  check(ort->CreateSession(environment, argv[1], options, &session));

  print_choice(session, game);

  ort->ReleaseSession(session);
  ort->ReleaseSessionOptions(options);
  ort->ReleaseEnv(environment);
  gipfel_game_free(game);
  return 0;
}
