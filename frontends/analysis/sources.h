#pragma once

#include "base/files.h"
#include "core/records/record.h"

// This file finds the games in files, folders and zip archives.
namespace gipfel {

inline constexpr size_t kMaxAnalysedGames = 10'000;
inline constexpr size_t kMaxZipEntries = 10'000;
inline constexpr uint64_t kMaxUnzippedBytes = uint64_t{256} << 20;

struct FoundGame {
  std::string place;  // the game's file, and its number if the file holds several
  Record record;
  std::string failure;  // A failure starts with the place, and leaves the record empty.
};

struct FoundGames {
  std::vector<FoundGame> games;
  std::vector<Path> files;
  size_t passed_over = 0;      // files of other types, in folders and archives
  bool is_collection = false;  // There was a folder, an archive or more than one source.
};

// A source may also be `-` for the standard input, or a position's text. A game that cannot be read
// is listed with its failure. Throws an Error for more than `most` games.
FoundGames find_games(const std::vector<std::string>& sources, const std::optional<Rules>& rules,
                      size_t most);

}  // namespace gipfel
