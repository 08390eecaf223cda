#include "frontends/engine/referee.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"

namespace gipfel {

void Referee::set_position(std::string_view arguments) {
  Refusal& refusal = refusal_.emplace(Refusal());
  const Rules rules = game_.rules();
  const auto words = split_words(arguments);
  const auto moves = std::ranges::find(words, "moves", to_lower);
  const std::string kind = words.empty() ? "" : to_lower(words[0]);
  AnyGame game(rules);
  if (kind == "fen") {
    game = AnyGame(rules, parse_stack_position(join({words.begin() + 1, moves}, " "), rules));
  } else if (kind != "startpos" || moves != words.begin() + 1) {
    throw Error("expected position startpos [moves ...] or position fen POSITION [moves ...]");
  }
  for (auto word = moves == words.end() ? moves : moves + 1; word != words.end(); ++word) {
    // Whoever makes an illegal turn loses.
    const Colour mover = game.mover();
    refusal = {(words.end() - word) % 2 == 0 ? mover : opponent(mover),
               game.winner().value_or(opponent(mover))};
    game.play(with_place(fmt::format("move {}", word - moves),
                         [&] { return parse_turn(rules, game.position(), *word); }));
  }
  game_ = std::move(game);
  refusal_.reset();
}

std::string Referee::response(std::string_view question, int max_turns) const {
  const std::string topic = to_lower(question);
  const auto won = refusal_ ? refusal_->winner : game_.winner();
  const Colour mover = refusal_ ? refusal_->mover : game_.mover();
  const bool is_drawn =
      !refusal_ && max_turns > 0 && game_.length() >= static_cast<size_t>(max_turns);
  if (topic == "p1turn") return mover == Colour::kWhite ? "true" : "false";
  if (topic == "gameover") return won || refusal_ || is_drawn ? "true" : "false";
  if (topic == "fen") return position_text(game_.position());
  if (topic != "result")
    throw Error("query takes p1turn, gameover, result or fen, not {}", in_quotes(question));
  if (!won) return is_drawn ? "draw" : "none";
  return *won == Colour::kWhite ? "p1win" : "p2win";
}

}  // namespace gipfel
