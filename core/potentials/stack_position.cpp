#include "core/potentials/stack_position.h"

#include <algorithm>
#include <utility>

namespace gipfel {

Bitboard StackPosition::of_type(PieceType type) const {
  if (!has_potential(type)) return type == PieceType::kGipf ? gipfs : singles();
  return with(potential_of(type)) & (is_used(type) ? ~loaded_ : loaded_);
}

Piece StackPosition::top(Spot spot) const {
  const auto has = [&](Bitboard spots) { return (spots & bit(spot)) != 0; };
  const Colour colour = has(pieces[Colour::kWhite]) ? Colour::kWhite : Colour::kBlack;
  int number = 0;
  for (int digit = 0; digit < 3; ++digit) number |= has(kind_bits_[digit]) ? 1 << digit : 0;
  if (number == 0) return {colour, has(gipfs) ? PieceType::kGipf : PieceType::kSingle};
  const auto kind = static_cast<Potential>(number - 1);
  return {colour, has(loaded_) ? loaded_type(kind) : used_type(kind)};
}

Bitboard StackPosition::stacks() const {
  Bitboard spots = 0;
  for (const CoveredPiece& each : covered()) spots |= bit(each.spot);
  return spots;
}

std::vector<Piece> StackPosition::pieces_on(Spot spot) const {
  if ((occupied() & bit(spot)) == 0) return {};
  std::vector stack{top(spot)};
  for (const CoveredPiece& each : covered()) {
    if (each.spot == spot) stack.push_back(each.piece);
  }
  return stack;
}

int StackPosition::material(Colour colour) const {
  int sum = tops().material(colour) - count(pieces[colour] & used());
  for (const auto& [spot, piece] : covered()) sum += piece.colour == colour ? worth(piece.type) : 0;
  return sum;
}

Hand StackPosition::potentials(Colour colour) const {
  Hand all = hands[colour];
  for (const Potential kind : kPotentials) all[kind] += count(pieces[colour] & with(kind));
  for (const auto& [spot, piece] : covered()) {
    if (piece.colour == colour && has_potential(piece.type)) ++all[potential_of(piece.type)];
  }
  return all;
}

int StackPosition::covered_gipfs(Colour colour) const {
  return static_cast<int>(
      std::ranges::count(covered(), Piece{colour, PieceType::kGipf}, &CoveredPiece::piece));
}

// A position with no potentials has the same hash as its Position.
uint64_t StackPosition::hash() const {
  uint64_t rest = 0;
  for (const Hand& hand : hands.items) {
    for (const uint8_t number : hand.items) rest = 8 * rest + number;
  }
  rest = hash_of_covered(rest * kGoldenRatio);
  return tops().hash() + scramble(kind_bits_[0] + rest) + 3 * scramble(kind_bits_[1]) +
         5 * scramble(kind_bits_[2]) + 7 * scramble(loaded_);
}

void StackPosition::clear_tops(Bitboard spots) {
  for (Bitboard& side : pieces.items) side &= ~spots;
  gipfs &= ~spots;
  clear_potentials(spots);
}

void StackPosition::put(Spot spot, Piece piece) {
  if ((occupied() & bit(spot)) != 0) {
    size_t place = covered_count_++;
    for (; place > 0 && covered_[place - 1].spot >= spot; --place)
      covered_[place] = covered_[place - 1];
    covered_[place] = {spot, top(spot)};
    clear_tops(bit(spot));
  }
  pieces[piece.colour] |= bit(spot);
  if (piece.type == PieceType::kGipf) gipfs |= bit(spot);
  if (!has_potential(piece.type)) return;
  if (is_loaded(piece.type)) loaded_ |= bit(spot);
  const int number = static_cast<int>(potential_of(piece.type)) + 1;
  for (int digit = 0; digit < 3; ++digit) kind_bits_[digit] |= ((number >> digit) & 1) * bit(spot);
}

void StackPosition::shift(const LineShift& line_shift) {
  if (line_shift.chain() == 0) return;
  for (Bitboard& side : pieces.items) side = line_shift.moved(side);
  for (Bitboard& bits : kind_bits_) bits = line_shift.moved(bits);
  gipfs = line_shift.moved(gipfs);
  loaded_ = line_shift.moved(loaded_);
  // This is an insertion sort, which keeps each stack's order.
  for (size_t i = 0; i < covered_count_; ++i) {
    covered_[i].spot = lowest_spot(line_shift.moved(bit(covered_[i].spot)));
    for (size_t j = i; j > 0 && covered_[j - 1].spot > covered_[j].spot; --j)
      std::swap(covered_[j - 1], covered_[j]);
  }
}

void StackPosition::remove(Bitboard spots, uint32_t beneath) {
  clear_tops(spots);
  if ((stacks() & spots) == 0) return;
  const size_t before = std::exchange(covered_count_, 0);
  for (size_t i = 0; i < before; ++i) {
    const CoveredPiece each = std::exchange(covered_[i], {});
    if (((beneath >> i) & 1) != 0) continue;
    if ((occupied() & bit(each.spot)) == 0) {
      put(each.spot, each.piece);
    } else {
      covered_[covered_count_++] = each;
    }
  }
}

}  // namespace gipfel
