#include "experiments/book/book_settings.h"

#include "arena/book_file.h"
#include "arena/contenders.h"
#include "core/text/rules_text.h"

namespace gipfel {

void ShownTreeSettings::declare(Schema& schema) {
  schema.number(
      "boards", boards, {1, 2000},
      "How many positions the tree shows; the first turns and the main line always show.");
  schema.number("games", games, {0, 1e6}, "Games from each position shown, for its measured rate.");
}

void BookSettings::declare(Schema& schema) {
  declare_seed(schema, seed);
  declare_rules(schema, "rules", rules, "The rule set.");
  schema.section("player", player,
                 "The `mcts` player that searches each position, for its `simulations`.");
  schema.number("depth", shape.depth, {1, 30}, "The most turns in a line.");
  schema.number("positions", shape.positions, {2, kMaxBookLines},
                "The budget: the most positions to search, the shallowest first.");
  schema.number("width", shape.width, {1, 64},
                "How many of a position's best turns are followed. Every first turn is.");
  schema.number("max_loss", shape.max_loss, {0, 1},
                "A turn is not followed if its expected score is this far below the best turn's.");
  schema.number("margin", margin, {0, 0.49},
                "A line goes into the book if White's expected score is this close to 0.5.");
  schema.number("games", games, {0, 1e9}, "Games from the book's lines, to see how even they are.");
  schema.number("game_simulations", game_simulations, {2, 1e9},
                "The player's simulations a turn in all games.");
  schema.section("tree", tree, "The report's tree of boards.");
  schema.check([this] {
    Schema(player).read({});  // Completes a player that the file left out.
    if (player.type != PlayerType::kMcts || player.search != SearchType::kPuct ||
        player.is_timed() || player.level != kFullStrength || player.elo != 0)
      throw Error("a book's player must be mcts with PUCT, and limited by simulations alone");
    if (player.simulations < 2) throw Error("a book's player needs at least 2 simulations");
    check_sees_rules(player, rules);
  });
}

PlayerSettings BookSettings::game_player() const {
  PlayerSettings quick = player;
  quick.name.clear();
  quick.simulations = game_simulations;
  return quick;
}

}  // namespace gipfel
