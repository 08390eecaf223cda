#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>

namespace gipfel {

enum class Potential : uint8_t { kTamsk, kZertz, kDvonn, kYinsh, kPunct };
inline constexpr std::array kPotentials{Potential::kTamsk, Potential::kZertz, Potential::kDvonn,
                                        Potential::kYinsh, Potential::kPunct};
inline constexpr int kPotentialCount = kPotentials.size();
// A side has at most this many potentials of one kind.
inline constexpr int kMaxPotentials = 6;

template <typename T>
struct ByPotential {
  std::array<T, kPotentialCount> items{};

  constexpr T& operator[](Potential kind) { return items[static_cast<size_t>(kind)]; }
  constexpr const T& operator[](Potential kind) const { return items[static_cast<size_t>(kind)]; }
  bool operator==(const ByPotential&) const = default;
};

// Settings and JSON use these names. Notation uses their first letters.
inline constexpr ByPotential<std::string_view> kPotentialKeys{
    {"tamsk", "zertz", "dvonn", "yinsh", "punct"}};
inline constexpr ByPotential<std::string_view> kPotentialNames{
    {"TAMSK", "ZÈRTZ", "DVONN", "YINSH", "PÜNCT"}};

// A hand holds the potentials that a side has yet to bring in.
using Hand = ByPotential<uint8_t>;

constexpr int total(const Hand& hand) {
  return std::accumulate(hand.items.begin(), hand.items.end(), 0);
}

}  // namespace gipfel
