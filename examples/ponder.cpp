// Thinks about a position on another thread, stops it, and lists the best turns.
// Usage: ponder [TURN]...
#include <gipfel.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

namespace {

template <typename Object>
auto owned(Object* object, void (*free)(Object*), const gipfel_error& error) {
  if (object == nullptr) throw std::runtime_error(error.message);
  return std::unique_ptr<Object, void (*)(Object*)>(object, free);
}

void ponder(const std::vector<const char*>& turns) {
  gipfel_error error{};
  const auto check = [&](int status) {
    if (status < 0) throw std::runtime_error(error.message);
  };
  const auto model = owned(gipfel_model_load(nullptr, &error), gipfel_model_free, error);
  const auto game = owned(gipfel_game_new("standard", nullptr, &error), gipfel_game_free, error);
  const auto search = owned(gipfel_search_new(model.get(), &error), gipfel_search_free, error);
  for (const char* turn : turns) check(gipfel_game_play(game.get(), turn, &error));

  check(gipfel_search_set(search.get(), "simulations", "0", &error));
  check(gipfel_search_start(search.get(), game.get(), &error));
  auto thinking = std::async(std::launch::async, gipfel_search_run, search.get(), 0.0, &error);
  thinking.wait_for(std::chrono::milliseconds(200));
  gipfel_search_stop(search.get());
  check(thinking.get());

  for (int rank = 0; rank < std::min(3, gipfel_search_count(search.get())); ++rank) {
    std::cout << gipfel_search_turn(search.get(), rank, nullptr) << " wins "
              << 50 * (1 + gipfel_search_value(search.get(), rank)) << "%\n";
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    ponder({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
