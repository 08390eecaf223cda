#pragma once

#include <optional>

#include "arena/run_context.h"
#include "base/error.h"
#include "base/files.h"

namespace gipfel {

// What `read` makes of a file that write_keeping_previous wrote, or else of the one before it.
// Nothing if neither is there. If neither can be read, both stay as they are.
template <typename Read>
auto read_last_good(const Path& path, const Read& read, const Warn& warn)
    -> std::optional<decltype(read(path))> {
  const Path previous = previous_path(path);
  if (!exists(path)) return exists(previous) ? std::optional(read(previous)) : std::nullopt;
  try {
    return std::optional(read(path));
  } catch (const Error& error) {
    if (!exists(previous)) throw;
    std::optional older(with_place(fmt::format("{}; nor is the one before it of use", error.what()),
                                   [&] { return read(previous); }));
    warn(fmt::format("{}. It is set aside as {}, and the run resumes from the one before",
                     error.what(), set_aside(path).filename().string()));
    return older;
  }
}

}  // namespace gipfel
