#pragma once

#include <fmt/format.h>

#include "base/text.h"
#include "core/game.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"

namespace gipfel {

inline char gf1_letter(Colour side, bool is_gipf) {
  return (side == Colour::kWhite ? "oO" : "xX")[is_gipf ? 1 : 0];
}

inline std::string gf1_takes(const Position& position, Bitboard taken) {
  if (taken == 0) return "";
  const char owner = gf1_letter(position.mover, false);
  std::string singles;
  std::string gipfs;
  for_each_spot(taken, [&](Spot spot) {
    const bool is_gipf = (position.gipfs & bit(spot)) != 0;
    const Colour side =
        (position.own() & bit(spot)) != 0 ? position.mover : opponent(position.mover);
    const auto piece = coordinates_text(coordinates_of(spot)) + gf1_letter(side, is_gipf);
    if (is_gipf) {
      gipfs += fmt::format("<removegipf owner='{}'>\n{}\n</removegipf>\n", owner, piece);
    } else {
      singles += fmt::format("<position>\n{}\n</position>\n", piece);
    }
  });
  return fmt::format("<removerow owner='{}'>{}</removerow>\n{}", owner, singles, gipfs);
}

inline std::string gf1_board(const Position& position) {
  std::string text = fmt::format("<nextplayer>{}</nextplayer>", colour_name(position.mover));
  for (const Colour side : kColours) {
    const std::string name = to_lower(colour_name(side));
    text += fmt::format("<{0}pieces>{1}</{0}pieces><{0}type>{2}</{0}type>\n", name,
                        position.reserve[side], position.most_entries(side) > 0 ? 'g' : 'n');
    for_each_spot(position.pieces[side], [&](Spot spot) {
      text += fmt::format("<position color='{}' type='{}'>{}</position>\n", name,
                          (position.gipfs & bit(spot)) != 0 ? "gipf" : "piece",
                          coordinates_text(coordinates_of(spot)));
    });
  }
  return text;
}

// A game of an official rule set as GF1 would save it, but with each step's rows as one.
inline std::string gf1_text(const Game& game, const std::string& type = "") {
  std::string log;
  for (size_t i = 0; const Turn turn : game.turns()) {
    Position now = game.positions()[i++];
    log += gf1_takes(now, turn.taken_before());
    if (!turn.has_push()) continue;
    take(now, turn.taken_before());
    log += fmt::format(
        "<move end='{}' piece='{}' start='{}' />\n",
        coordinates_text(coordinates_of(LineShift(turn.push(), now.occupied()).landing())),
        gf1_letter(now.mover, turn.enters_gipf()), coordinates_text(dot_of(turn.push())));
    push_piece(now, turn.push(), turn.enters_gipf());
    log += gf1_takes(now, turn.taken_after());
  }
  return fmt::format(
      "<gipfgame formatversion='1' type='{}'>\n"
      "<whiteplayer fulltime='-1' timeleft='0.0'>\nAnn &amp; Al\n</whiteplayer>\n"
      "<blackplayer fulltime='600' timeleft='5.5'>\nBo\n</blackplayer>\n"
      "<board>{}</board>\n<gamelog>\n{}</gamelog>\n</gipfgame>\n",
      type.empty() ? rules_text(game.rules()) : type, gf1_board(game.position()), log);
}

}  // namespace gipfel
