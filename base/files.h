#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gipfel {

using Path = std::filesystem::path;

// Returns the file's bytes. Throws an Error for a file over `max_bytes`.
std::string read_file(const Path& path, uint64_t max_bytes);
// Reads as read_file does, and applies normalise_text. Throws an Error for a binary file.
std::string read_text_file(const Path& path, uint64_t max_bytes);

// Writes aside, syncs and renames, so that a crash leaves the old file or the new one, whole.
// Makes missing folders. A link stays, and its target is replaced; a stream is written through.
void write_atomically(const Path& path, std::string_view bytes);
// write_atomically adds this to the name of a file that is not yet whole.
inline constexpr std::string_view kPartialSuffix = ".partial";

// Returns whether the path is a pipe or a device, or a link to one.
bool is_stream(const Path& path);

// Writes as write_atomically does, and keeps the replaced file as previous_path(path). A crash
// between the two renames leaves only that previous file.
void write_keeping_previous(const Path& path, std::string_view bytes);
Path previous_path(const Path& path);

// Renames a damaged file, so that it is kept but no longer read, and returns its new path.
Path set_aside(const Path& path);

// Adds to a log. A crash can leave a part of `bytes`, which the log's reader must allow for.
void append_to_file(const Path& path, std::string_view bytes);

// Cuts a log back to the whole lines among its first `most_bytes`.
void rewind_log(const Path& path, uint64_t most_bytes);

// Waits until what was appended is on the disk. Returns the file's size, or 0 if it is missing.
uint64_t synced_size(const Path& path);

uint64_t size_or_zero(const Path& path);

// Returns the files of `folder` with that extension, sorted by name. A missing folder has none.
std::vector<Path> files_in(const Path& folder, std::string_view extension);

}  // namespace gipfel
