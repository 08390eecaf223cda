#include "harness/report/metrics.h"

namespace gipfel {

Metrics Metrics::read(const Path& run_folder) {
  const Path path = run_folder / "metrics.jsonl";
  const std::string text = size_or_zero(path) > 0 ? read_file(path, kMaxJsonBytes) : "";
  auto lines = split(text, '\n');
  lines.pop_back();  // The last piece is empty, or a line that is still being written.
  Metrics metrics;
  for (const std::string_view line : lines) {
    try {
      if (!trim(line).empty()) metrics.lines.push_back(parse_json(line, path.string()));
    } catch (const Error&) {
      ++metrics.damaged;
    }
  }
  return metrics;
}

}  // namespace gipfel
