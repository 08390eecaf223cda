#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gipfel {

using Path = std::filesystem::path;

// The file's bytes. A file over `max_bytes` is an Error.
std::string read_file(const Path& path, uint64_t max_bytes);
// As read_file, through normalise_text.
std::string read_text_file(const Path& path, uint64_t max_bytes);

// Writes aside, syncs and renames, so that a crash leaves the old file or the new one, whole.
// Makes missing folders.
void write_atomically(const Path& path, std::string_view bytes);
// What write_atomically adds to the name of a file that is not yet whole.
inline constexpr std::string_view kPartialSuffix = ".partial";

// Adds to a log. A crash can leave a part of `bytes`, which the log's reader must allow for.
void append_to_file(const Path& path, std::string_view bytes);

// The files of `folder` with that extension, sorted by name; none if the folder is missing.
std::vector<Path> files_in(const Path& folder, std::string_view extension);

}  // namespace gipfel
