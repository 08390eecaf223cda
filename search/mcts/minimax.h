#pragma once

// With a quick network, PUCT blends minimax into a node's value. Visits to poor turns then spoil it
// less, so the priors can be flatter. A model without one keeps the search that it was released
// with. The numbers were found by SPSA.
namespace gipfel::minimax {

// The mean of a node's turns moves this share of the way to its best turn's value.
inline constexpr float kBestShare = 0.4F;
// An untried turn starts this share of the way from its node's value to the networks' own.
inline constexpr float kNetworkShare = 0.35F;

// These multiply the settings of the same names.
inline constexpr float kExploration = 1.8F;
inline constexpr float kFirstPlayUrgency = 2;
inline constexpr float kPolicyTemperature = 1.4F;
inline constexpr float kChoiceCaution = 2;

}  // namespace gipfel::minimax
