#pragma once

#include "experiments/balance/balance.h"
#include "experiments/balance/balance_settings.h"

namespace gipfel {

// Returns a text such as `With random playing after 4 random turns`. If `players` is empty, it
// names only how the games began, and may be empty too.
std::string conditions_text(const StudySettings& settings, const std::string& players);

// Says in one or two sentences what a study has found, with every one of its players.
std::string headline(const StudySettings& settings, const BalanceFindings& found);

}  // namespace gipfel
