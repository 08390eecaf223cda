#include "frontends/cli/inspect_command.h"

#include <map>

#include "base/numbers.h"
#include "core/text/rules_text.h"
#include "harness/report/summary.h"
#include "harness/run_folder.h"
#include "models/default_model.h"
#include "models/model.h"
#include "selfplay/game_metrics.h"
#include "selfplay/shard.h"

namespace gipfel {
namespace {

Json describe_tensors(const Path& path, std::string_view bytes) {
  return with_place(path.string(), [&] {
    TensorFile file = decode_safetensors(bytes);
    Json found{{"format", file.text("format")},
               {"version", parse_integer(file.text("version"))},
               {"bytes", bytes.size()},
               {"network", file.text("network")},
               {"rules_learned", file.text("rules")},
               {"quantised", file.tensors.contains("patterns.scales")}};
    if (file.metadata.contains("steps")) found["steps"] = parse_integer(file.text("steps"));
    for (const auto& [key, text] : file.metadata) {
      if (key.starts_with("training.") || key == kTemperatureKey) found[key] = text;
    }
    int64_t weights = 0;
    for (const TensorSpec& spec : tensor_specs(parse_shape(file.text("network")))) {
      found["tensors"][spec.name] = spec.shape;
      weights += spec.weights();
    }
    found["weights"] = weights;
    if (!found.contains("steps")) from_tensor_file(std::move(file));  // This checks the model.
    return found;
  });
}

Json describe_shards(const std::vector<Path>& paths) {
  GameStats stats;
  std::map<std::string, int64_t> games_by_rules;
  uint64_t bytes = 0;
  uint32_t version = 1;
  for (const Path& path : paths) {
    for (const PlayedGame& played : read_shard(path)) {
      stats.add(played);
      ++games_by_rules[rules_text(played.game.rules())];
    }
    version = std::max(version, shard_version(read_file(path, kMaxShardBytes)));
    bytes += file_size(path);
  }
  Json found{
      {"format", "gipfel-shard"}, {"version", version}, {"files", paths.size()}, {"bytes", bytes}};
  found.update(stats);
  found["games_by_rules"] = games_by_rules;
  return found;
}

Json describe_run(const Path& folder) {
  const int version = check_is_run_folder(folder);
  Json found{{"format", "gipfel-run"}, {"version", version}, {"live", is_live(folder)}};
  if (exists(folder / kSummaryFile)) {
    const Summary summary = read_summary(folder);
    found.update(Json{{"program", summary.program},
                      {"kind", summary.kind},
                      {"status", summary.status},
                      {"answer", summary.answer},
                      {"time", rough_duration(summary.seconds())}});
  }
  uint64_t bytes = 0;
  std::error_code gone;  // A live run renames its files.
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const uint64_t size = entry.file_size(gone);
    bytes += gone ? 0 : size;
    const Path part = entry.path().parent_path();
    if (entry.path().filename() == kSummaryFile && !equivalent(part, folder, gone) && is_live(part))
      found["live_parts"][relative(part, folder).string()] = read_summary(part).answer;
  }
  found.update(Json{{"bytes", bytes},
                    {"shards", files_in(folder / "shards", kShardExtension).size()},
                    {"snapshots", files_in(folder / "snapshots", ".safetensors").size()}});
  if (const Path path = folder / kModelFile; exists(path)) {
    found["model"] = describe_tensors(path, read_file(path, kMaxTensorFileBytes));
    found["model"].erase("tensors");
  }
  return found;
}

Json describe(const Path& path) {
  if (is_directory(path))
    return files_in(path, kShardExtension).empty() ? describe_run(path)
                                                   : describe_shards(find_shards(path));
  const std::string bytes = read_file(path, kMaxTensorFileBytes);
  if (bytes.starts_with(kShardMagic) || path.extension() == kShardExtension)
    return describe_shards({path});
  if (bytes.size() < 9 || bytes[8] != '{')
    throw Error("{}: this is not a model, a checkpoint or a shard", path.string());
  return describe_tensors(path, bytes);
}

void print(const Json& object, const std::string& indent, std::ostream& output) {
  for (const auto& item : object.items()) {
    const Json& value = item.value();
    output << indent << printable(item.key()) << ':';
    if (!value.is_object())
      output << ' ' << printable(value.is_string() ? value.get<std::string>() : value.dump());
    output << '\n';
    if (value.is_object()) print(value, indent + "  ", output);
  }
}

}  // namespace

void inspect_command(const std::string& name, bool as_json, std::ostream& output) {
  const Json found = describe(is_default_model(name) ? default_model_path() : Path(name));
  if (as_json) {
    output << json_text(found, 2) << '\n';
  } else {
    print(found, "", output);
  }
}

}  // namespace gipfel
