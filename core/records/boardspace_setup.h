#pragma once

#include <vector>

#include "core/records/sgf.h"
#include "core/rules.h"

namespace gipfel {

// This is how a Boardspace game starts, as the properties before its clicks say.
struct BoardspaceSetup {
  Rules rules;
  Position start;
  Colour first_player = Colour::kWhite;  // the colour of the player `P0`
};

BoardspaceSetup read_boardspace_setup(const std::vector<SgfProperty>& properties);

}  // namespace gipfel
