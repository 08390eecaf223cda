#include "core/symmetry.h"

namespace gipfel {
namespace {

constexpr Coordinates image(Coordinates at, int symmetry) {
  if (symmetry >= 6) at = {at.y, at.x};
  for (int turn = 0; turn < symmetry % 6; ++turn) at = {at.x - at.y, at.x};
  return at;
}

struct Images {
  std::array<Spot, 64> spots{};
  std::array<Push, kPushCount> pushes{};
  std::array<Action, kActionCount> actions{};
};

constexpr Images images_under(int symmetry) {
  Images images;
  for_each_spot(kAllSpots, [&](Spot spot) {
    const Spot moved = spot_at(image(coordinates_of(spot), symmetry));
    images.spots[static_cast<size_t>(spot)] = moved;
    for (const bool gipf : {false, true}) {
      images.actions[static_cast<size_t>(appearance_action(spot, gipf))] =
          appearance_action(moved, gipf);
    }
  });
  for (int number = 0; number < kPushCount; ++number) {
    const auto push = static_cast<Push>(number);
    const Spot entry = images.spots[static_cast<size_t>(entry_of(push))];
    Push moved{};
    while (entry_of(moved) != entry || dot_of(moved) != image(dot_of(push), symmetry)) {
      moved = static_cast<Push>(static_cast<int>(moved) + 1);
    }
    images.pushes[number] = moved;
    for (const bool gipf : {false, true}) {
      images.actions[static_cast<size_t>(push_action(push, gipf))] = push_action(moved, gipf);
    }
  }
  return images;
}

const auto image_tables = [] {
  std::array<Images, kSymmetryCount> all;
  for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    all[symmetry] = images_under(symmetry);
  }
  return all;
}();

const Images& images_of(Symmetry symmetry) { return image_tables[static_cast<size_t>(symmetry)]; }

}  // namespace

Bitboard transformed(Bitboard spots, Symmetry symmetry) {
  Bitboard moved = 0;
  for_each_spot(spots, [&](Spot spot) {
    moved |= bit(images_of(symmetry).spots[static_cast<size_t>(spot)]);
  });
  return moved;
}

Position transformed(Position position, Symmetry symmetry) {
  for (Bitboard& pieces : position.pieces.items) pieces = transformed(pieces, symmetry);
  position.gipfs = transformed(position.gipfs, symmetry);
  return position;
}

Push transformed(Push push, Symmetry symmetry) {
  return images_of(symmetry).pushes[static_cast<size_t>(push)];
}

Turn transformed(Turn turn, Symmetry symmetry) {
  const Bitboard before = transformed(turn.taken_before(), symmetry);
  if (!turn.has_push()) return Turn::without_push(before);
  return {before, transformed(turn.push(), symmetry), turn.enters_gipf(),
          transformed(turn.taken_after(), symmetry)};
}

Action transformed(Action action, Symmetry symmetry) {
  return images_of(symmetry).actions[static_cast<size_t>(action)];
}

void transform_actions(std::span<ActionEncoding> encodings, Symmetry symmetry) {
  for (ActionEncoding& encoding : encodings)
    encoding.action = transformed(encoding.action, symmetry);
}

}  // namespace gipfel
