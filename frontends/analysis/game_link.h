#pragma once

#include "core/records/record.h"

namespace gipfel {

// `scripts/web` serves the web page here.
inline constexpr auto kLocalSite = "http://127.0.0.1:8080/";

// Returns the link at which the web page at `site` analyses the game, with the position after
// `turns` turns in view. docs/formats.md describes such links.
std::string game_link(const std::string& site, const Record& record, size_t turns);

}  // namespace gipfel
