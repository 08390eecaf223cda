#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

// This file defines the geometry of the board: spots, lines and pushes.
namespace gipfel {

enum class Colour : uint8_t { kWhite, kBlack };
inline constexpr std::array kColours{Colour::kWhite, Colour::kBlack};

constexpr Colour opponent(Colour colour) {
  return static_cast<Colour>(static_cast<uint8_t>(colour) ^ 1U);
}
constexpr std::string_view colour_name(Colour colour) {
  return colour == Colour::kWhite ? "White" : "Black";
}

template <typename T>
struct ByColour {
  std::array<T, 2> items{};

  constexpr T& operator[](Colour colour) { return items[static_cast<size_t>(colour)]; }
  constexpr const T& operator[](Colour colour) const { return items[static_cast<size_t>(colour)]; }
  bool operator==(const ByColour&) const = default;
};

// Coordinates name a spot or a dot. The centre is (0, 0), and lines run along (0, 1), (1, 0) and
// (1, 1).
struct Coordinates {
  int x = 0;
  int y = 0;

  // Returns the distance from the centre: 3 for the outermost spots, and 4 for the dots.
  constexpr int ring() const {
    const auto size = [](int n) { return n < 0 ? -n : n; };
    return (size(x) + size(y) + size(x - y)) / 2;
  }
  constexpr Coordinates operator+(Coordinates other) const { return {x + other.x, y + other.y}; }
  constexpr Coordinates operator-(Coordinates other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Coordinates&) const = default;
};
inline constexpr int kDotRing = 4;

// A bitboard has a bit for each spot and a byte for each column. The unused top bit of each byte
// stops shifts from wrapping.
using Bitboard = uint64_t;
// A spot is its bit's index in a Bitboard.
enum class Spot : uint8_t {};
inline constexpr int kSpotCount = 37;

constexpr Spot spot_at(Coordinates at) { return static_cast<Spot>(8 * (at.x + 3) + at.y + 3); }
constexpr Coordinates coordinates_of(Spot spot) {
  return {static_cast<int>(spot) / 8 - 3, static_cast<int>(spot) % 8 - 3};
}
constexpr Bitboard bit(Spot spot) { return Bitboard{1} << static_cast<int>(spot); }
constexpr Spot lowest_spot(Bitboard spots) { return static_cast<Spot>(std::countr_zero(spots)); }
constexpr Spot highest_spot(Bitboard spots) {
  return static_cast<Spot>(63 ^ std::countl_zero(spots));
}

// This popcount is written out, since std::popcount is a library call on the x86-64 baseline.
constexpr int count(Bitboard spots) {
  spots -= (spots >> 1) & 0x5555555555555555;
  spots = (spots & 0x3333333333333333) + ((spots >> 2) & 0x3333333333333333);
  return static_cast<int>((((spots + (spots >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >>
                          56);
}

// Calls `visit` with each spot, in the order of the position text.
template <typename Visit>
constexpr void for_each_spot(Bitboard spots, const Visit& visit) {
  for (; spots != 0; spots &= spots - 1) visit(lowest_spot(spots));
}

constexpr Bitboard spots_within_ring(int ring) {
  Bitboard spots = 0;
  for (int x = -3; x <= 3; ++x) {
    for (int y = -3; y <= 3; ++y) {
      if (Coordinates{x, y}.ring() <= ring) spots |= bit(spot_at({x, y}));
    }
  }
  return spots;
}
inline constexpr Bitboard kAllSpots = spots_within_ring(3);

inline constexpr auto kSpotOrdinals = [] {
  std::array<uint8_t, 64> ordinals{};
  uint8_t next = 0;
  for_each_spot(kAllSpots, [&](Spot spot) { ordinals[static_cast<size_t>(spot)] = next++; });
  return ordinals;
}();
// Returns the spot's number from 0 to 36, in the order of the position text.
constexpr int ordinal(Spot spot) { return kSpotOrdinals[static_cast<size_t>(spot)]; }

inline constexpr std::array<Coordinates, 3> kDirections{{{0, 1}, {1, 0}, {1, 1}}};
// Neighbours along each of the three directions are this many bits apart.
inline constexpr std::array<int, 3> kSteps{1, 8, 9};

struct Line {
  Bitboard spots = 0;
  int direction = 0;
  int step = 0;
};
inline constexpr int kLineCount = 21;

// The lines are ordered by direction, then by lowest spot.
inline constexpr auto kLines = [] {
  std::array<Line, kLineCount> lines{};
  size_t next = 0;
  for (int direction = 0; direction < 3; ++direction) {
    const Coordinates along = kDirections[direction];
    for_each_spot(kAllSpots, [&](Spot first) {
      if ((coordinates_of(first) - along).ring() != kDotRing) return;
      Line& line = lines[next++];
      line = {0, direction, kSteps[direction]};
      for (Coordinates at = coordinates_of(first); at.ring() < kDotRing; at = at + along) {
        line.spots |= bit(spot_at(at));
      }
    });
  }
  return lines;
}();

// A push is twice its line's number, plus one if the piece enters at the line's highest spot.
enum class Push : uint8_t {};
inline constexpr int kPushCount = 2 * kLineCount;

constexpr const Line& line_of(Push push) { return kLines[static_cast<size_t>(push) / 2]; }
constexpr bool rises(Push push) { return static_cast<int>(push) % 2 == 0; }
constexpr Spot entry_of(Push push) {
  return rises(push) ? lowest_spot(line_of(push).spots) : highest_spot(line_of(push).spots);
}
constexpr Coordinates dot_of(Push push) {
  const Coordinates along = kDirections[line_of(push).direction];
  const Coordinates entry = coordinates_of(entry_of(push));
  return rises(push) ? entry - along : entry + along;
}

// A line shift is what one push does to the pieces of its line.
class LineShift {
 public:
  // The line must hold an empty spot.
  constexpr LineShift(Push push, Bitboard occupied)
      : step_(line_of(push).step), rises_(rises(push)) {
    const Bitboard line = line_of(push).spots;
    landing_ = rises_ ? lowest_spot(line & ~occupied) : highest_spot(line & ~occupied);
    chain_ = line & (rises_ ? bit(landing_) - 1 : 0 - 2 * bit(landing_));
    entry_ = bit(entry_of(push));
  }

  // Returns the first empty spot, which the push fills.
  constexpr Spot landing() const { return landing_; }
  // Returns the pieces that move.
  constexpr Bitboard chain() const { return chain_; }
  constexpr Bitboard entry() const { return entry_; }

  constexpr Bitboard moved(Bitboard pieces) const {
    const Bitboard moving = pieces & chain_;
    return (pieces ^ moving) | (rises_ ? moving << step_ : moving >> step_);
  }

 private:
  int step_;
  bool rises_;
  Spot landing_{};
  Bitboard chain_ = 0;
  Bitboard entry_ = 0;
};

constexpr bool is_open(Push push, Bitboard occupied) {
  return (line_of(push).spots & ~occupied) != 0;
}

}  // namespace gipfel
