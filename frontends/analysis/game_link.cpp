#include "frontends/analysis/game_link.h"

#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "harness/report/html/markup.h"

namespace gipfel {

std::string game_link(const std::string& site, const Record& record, size_t turns) {
  const AnyGame& game = record.game;
  std::string link =
      fmt::format("{}#v={}", split(site, '#').front(), game.has_potentials() ? 3 : 2);
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) link += fmt::format("&{}={}", name, html::percent_encoded(value, "-_"));
  };
  add("rules", rules_text(game.rules()));
  add("you", "both");
  if (game.position(0) != Potentials::start(game.rules()))
    add("start", position_text(game.position(0)));
  add("white", record.players[Colour::kWhite]);
  add("black", record.players[Colour::kBlack]);
  if (record.awarded) {
    add("winner", to_lower(colour_name(*record.awarded)));
    add("note", record.note);
  }
  if (record.swapped) add("swapped", "yes");
  add("view", std::to_string(turns));
  add("turns", join(turn_texts(game.position(0), game.turns()), "_"));
  return link;
}

}  // namespace gipfel
