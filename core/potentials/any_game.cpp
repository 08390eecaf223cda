#include "core/potentials/any_game.h"

namespace gipfel {
namespace {

std::vector<StackTurn> stack_turns(const auto& turns) {
  std::vector<StackTurn> wide;
  wide.reserve(turns.size());
  for (const auto& turn : turns) wide.push_back(stack_turn(turn));
  return wide;
}

}  // namespace

AnyGame::AnyGame(const Rules& rules, const StackPosition& start)
    : game_(Game(rules, start.tops())) {
  if (rules.has_potentials() || !start.is_plain()) game_ = StackGame(rules, start);
}

const Rules& AnyGame::rules() const {
  return visit([](const auto& game) -> const Rules& { return game.rules(); });
}

size_t AnyGame::length() const {
  return visit([](const auto& game) { return game.turns().size(); });
}

std::optional<Colour> AnyGame::winner() const {
  return visit([](const auto& game) { return game.winner(); });
}

StackPosition AnyGame::position(size_t turn) const {
  return visit([&](const auto& game) -> StackPosition { return game.positions()[turn]; });
}

Colour AnyGame::mover(size_t turn) const {
  return visit([&](const auto& game) { return game.positions()[turn].mover; });
}

StackTurn AnyGame::turn(size_t number) const {
  return visit([&](const auto& game) { return stack_turn(game.turns()[number]); });
}

std::vector<StackTurn> AnyGame::turns() const {
  return visit([](const auto& game) { return stack_turns(game.turns()); });
}

std::vector<StackTurn> AnyGame::legal_turns() const {
  return visit([]<GameType G>(const GameOf<G>& game) {
    typename G::TurnList list;
    list.generate(game.rules(), game.position());
    list.require_whole();
    return stack_turns(list.turns());
  });
}

void AnyGame::play(const StackTurn& turn) {
  std::visit([&]<GameType G>(GameOf<G>& game) { game.play(turn_in<G>(turn)); }, game_);
}

void AnyGame::undo() {
  std::visit([](auto& game) { game.undo(); }, game_);
}

}  // namespace gipfel
