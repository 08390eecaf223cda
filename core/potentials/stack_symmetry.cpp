#include "core/potentials/stack_symmetry.h"

namespace gipfel {
namespace {

Spot image_of(Spot spot, Symmetry symmetry) {
  return lowest_spot(transformed(bit(spot), symmetry));
}

Take image_of(const StackPosition& start, Take taken, Symmetry symmetry) {
  const StackPosition moved = transformed(start, symmetry);
  Take image;
  for_each_taken(start, taken, [&](Spot spot, Piece /*piece*/) {
    image = image.deeper(moved, bit(image_of(spot, symmetry)));
  });
  return image;
}

Step image_of(Step step, Symmetry symmetry) {
  if (step.is_push()) return Step::pushing(transformed(step.push(), symmetry), step.type());
  if (!step.is_use()) return step;
  return Step::using_potential(image_of(step.from(), symmetry), image_of(step.to(), symmetry),
                               step.with_gipf());
}

}  // namespace

StackPosition transformed(const StackPosition& position, Symmetry symmetry) {
  const Bitboard special = position.with_potentials() | position.stacks();
  Position plain = position.tops();
  for (Bitboard& pieces : plain.pieces.items) pieces &= ~special;
  plain.gipfs &= ~special;
  StackPosition image = transformed(plain, symmetry);
  image.hands = position.hands;
  for (size_t i = position.covered().size(); i-- > 0;)
    image.put(image_of(position.covered()[i].spot, symmetry), position.covered()[i].piece);
  for_each_spot(special,
                [&](Spot spot) { image.put(image_of(spot, symmetry), position.top(spot)); });
  return image;
}

void transform_actions(std::span<StackActionEncoding> encodings, Symmetry symmetry) {
  std::array<uint8_t, kSingleActionCount> images{};
  for (int action = 0; action < kSingleActionCount; ++action)
    images[action] = static_cast<uint8_t>(transformed(static_cast<Action>(action), symmetry));
  for (StackActionEncoding& encoding : encodings) {
    for (uint16_t& action : std::span(encoding.all_actions).first(encoding.action_count))
      action += images[action % kSingleActionCount] - action % kSingleActionCount;
  }
}

StackTurn transformed(StackPosition position, const StackTurn& turn, Symmetry symmetry) {
  StackTurn image{image_of(position, turn.before, symmetry), {}};
  take(position, turn.before);
  for (const Step step : turn.steps()) {
    image.add(image_of(step, symmetry));
    make_step(position, step);
  }
  image.after = image_of(position, turn.after, symmetry);
  return image;
}

}  // namespace gipfel
