#include "core/potentials/stack_position.h"

#include <algorithm>
#include <utility>

namespace gipfel {

Bitboard StackPosition::of_sort(Sort sort) const {
  if (!has_potential(sort)) return sort == Sort::kGipf ? gipfs : singles();
  return with(potential_of(sort)) & (is_used(sort) ? ~loaded_ : loaded_);
}

Piece StackPosition::top(Spot spot) const {
  const auto has = [&](Bitboard spots) { return (spots & bit(spot)) != 0; };
  const Colour colour = has(pieces[Colour::kWhite]) ? Colour::kWhite : Colour::kBlack;
  int number = 0;
  for (int digit = 0; digit < 3; ++digit) number |= has(kind_bits_[digit]) ? 1 << digit : 0;
  if (number == 0) return {colour, has(gipfs) ? Sort::kGipf : Sort::kSingle};
  const auto kind = static_cast<Potential>(number - 1);
  return {colour, has(loaded_) ? loaded_sort(kind) : used_sort(kind)};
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
  for (const auto& [spot, piece] : covered()) sum += piece.colour == colour ? worth(piece.sort) : 0;
  return sum;
}

Hand StackPosition::potentials(Colour colour) const {
  Hand all = hands[colour];
  for (const Potential kind : kPotentials) all[kind] += count(pieces[colour] & with(kind));
  for (const auto& [spot, piece] : covered()) {
    if (piece.colour == colour && has_potential(piece.sort)) ++all[potential_of(piece.sort)];
  }
  return all;
}

int StackPosition::covered_gipfs(Colour colour) const {
  return static_cast<int>(
      std::ranges::count(covered(), Piece{colour, Sort::kGipf}, &CoveredPiece::piece));
}

// A plain position's is that of its Position.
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
  if (piece.sort == Sort::kGipf) gipfs |= bit(spot);
  if (!has_potential(piece.sort)) return;
  if (is_loaded(piece.sort)) loaded_ |= bit(spot);
  const int number = static_cast<int>(potential_of(piece.sort)) + 1;
  for (int digit = 0; digit < 3; ++digit) kind_bits_[digit] |= ((number >> digit) & 1) * bit(spot);
}

void StackPosition::shift(const Shove& shove) {
  if (shove.chain() == 0) return;
  for (Bitboard& side : pieces.items) side = shove.moved(side);
  for (Bitboard& bits : kind_bits_) bits = shove.moved(bits);
  gipfs = shove.moved(gipfs);
  loaded_ = shove.moved(loaded_);
  // An insertion sort, which keeps each stack's order.
  for (size_t i = 0; i < covered_count_; ++i) {
    covered_[i].spot = lowest_spot(shove.moved(bit(covered_[i].spot)));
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
