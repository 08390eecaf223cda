#pragma once

#include <functional>
#include <memory>
#include <tuple>

#include "base/parallel_for.h"
#include "base/value.h"
#include "core/potentials/any_game.h"
#include "search/player.h"

// The one loop that plays games, for self-play and for every experiment.
namespace gipfel {

class Cluster;

// Makes players of either game, by a function such as
// `[]<GameType G>(G) -> std::unique_ptr<Player<G>>`.
class PlayerMaker {
 public:
  PlayerMaker() = default;
  template <std::invocable<Gipf> Make>
  PlayerMaker(const Make& make) : makers_(make, make) {}

  template <GameType G>
  std::unique_ptr<Player<G>> make() const {
    return std::get<Maker<G>>(makers_)(G());
  }

 private:
  template <GameType G>
  using Maker = std::function<std::unique_ptr<Player<G>>(G)>;

  std::tuple<Maker<Gipf>, Maker<Potentials>> makers_;
};

struct Contender {
  PlayerMaker make_player;                     // one for each game, from any thread
  std::shared_ptr<const Evaluator> evaluator;  // null if its players hand out no leaves
  bool needs_whole_thread = false;             // It runs on a clock, or in a process.
  std::function<Value()> settings = {};        // from which another process can make its like

  // Returns how many of this contender's games a thread should play at once.
  int games_in_flight() const;
};

inline constexpr int kUsualVariedTurns = 40;

// A player's seat is the colour that it starts with. Only the pie rule gives it the other.
struct GamePlan {
  Rules rules;
  ByColour<const Contender*> sides;  // By seat. If both are the same, one player takes both sides.
  uint64_t seed = 0;
  uint64_t opening_seed = 0;
  std::vector<StackTurn> opening = {};  // played first; they must be legal
  int opening_turns = 0;                // random turns that follow it, before the players start
  int sampled_turns = 0;  // Until the game is this long, turns are sampled from the policy.
  int varied_turns = 0;   // Until it is this long, turns are sampled among the nearly best.
  int max_turns = 400;
};

struct Fault {
  Colour side{};  // the seat
  std::string message;
};

struct PlayedGame {
  uint64_t index = 0;
  AnyGame game;
  std::vector<Decision> decisions;  // one for each turn after the opening
  ByColour<double> seconds;         // that each seat spent on its turns, if the runner timed them
  std::optional<Fault> fault;
  int sampled_moves = 0;  // sampled turns that differed from the player's own choice
  bool swapped = false;   // by the pie rule

  size_t opening_turns() const { return game.length() - decisions.size(); }
  // Returns the colour that the player in that seat ended up with. Given a colour, it returns the
  // seat.
  Colour colour_of(Colour seat) const { return swapped ? opponent(seat) : seat; }
  std::optional<Colour> winning_seat() const {
    const auto won = game.winner();
    return won ? std::optional(colour_of(*won)) : std::nullopt;
  }
};

// A parallel loop over games hands this many at a time to a thread.
inline constexpr size_t kGamesInPart = 16;
inline size_t part_count(std::span<const PlayedGame> games) {
  return (games.size() + kGamesInPart - 1) / kGamesInPart;
}
inline std::span<const PlayedGame> part_of(std::span<const PlayedGame> games, size_t number) {
  games = games.subspan(number * kGamesInPart);
  return games.first(std::min(games.size(), kGamesInPart));
}

struct GameSeries {
  uint64_t first = 0;
  uint64_t count = 0;
  int games_in_flight = 1;  // on each thread; their leaves are evaluated together
  bool timed = false;
  // Any thread may call this.
  std::function<GamePlan(uint64_t index)> plan;
  // This is called in the order of the indices, one call at a time. Returning false ends the
  // series.
  std::function<bool(PlayedGame&&)> finish;
  // Every thread polls this, if it is set. Once it returns true, unfinished games are dropped.
  std::function<bool()> should_stop;
  Cluster* cluster = nullptr;  // if other processes play too
  ParallelFor parallel = {};   // how to reach the arena's threads, if they are not idle
  bool in_order = true;        // If false, `finish` receives each game as it ends.
};

// Returns how many cores this process may run on, or fewer under a CPU quota.
int usable_cores();
// Runs `work` in a TBB arena of that many threads; 0 is one for each usable core.
void with_threads(int threads, const std::function<void()>& work);
// Returns the threads of the current arena, plus the cluster's if there is one.
int thread_count(const Cluster* cluster = nullptr);

// Plays the series on all the threads of the arena and the cluster. A game depends on its plan
// alone.
void run_games(const GameSeries& series);

}  // namespace gipfel
