#include "harness/run_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "base/checksum.h"
#include "base/version.h"
#include "harness/migration.h"
#include "harness/yaml/yaml.h"
#include "models/default_model.h"
#include "training/checkpoint.h"

namespace gipfel {
namespace {

constexpr auto kMarker = "version.json";

constexpr std::array kLogs{"metrics.jsonl", "games.txt", "games.csv"};

bool holds_nothing(const Path& folder) {
  const std::filesystem::directory_iterator entries(folder);
  return std::all_of(begin(entries), end(entries), [](const auto& entry) {
    return entry.path().filename() == fmt::format("{}{}", kMarker, kPartialSuffix);
  });
}

void write_marker(const Path& folder) {
  const Json marker{
      {"format", "gipfel-run"}, {"version", kRunFolderVersion}, {"program", program_version()}};
  write_atomically(folder / kMarker, json_text(marker) + '\n');
}

[[noreturn]] void fail_as_in_use(const Path& folder) {
  throw Error("{}: another process is running in this folder", folder.string());
}

int lock_folder(const Path& path) {
  std::error_code problem;
  create_directories(path, problem);
  if (problem)
    throw Error("{}: cannot create the run folder: {}", path.string(), problem.message());
  const int descriptor = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0)
    throw Error("{}: cannot open: {}", path.string(), std::generic_category().message(errno));
  // Some network file systems cannot lock; only a lock that another holds stops the run.
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor);
    fail_as_in_use(path);
  }
  // is_live looks for this mark, which unlike the lock above can be tested without being taken.
  struct flock mark{};
  mark.l_type = F_RDLCK;
  fcntl(descriptor, F_OFD_SETLK, &mark);
  return descriptor;
}

void log_scalars(TensorBoardLog& log, const std::string& group, int64_t step, const Json& fields) {
  std::vector<std::pair<std::string, float>> scalars;
  const Json flat = fields.flatten();
  for (const auto& item : flat.items()) {
    if (item.value().is_number())
      scalars.emplace_back(group + item.key(), item.value().get<float>());
  }
  log.add(step, scalars);
}

}  // namespace

int check_is_run_folder(const Path& folder) {
  const Path path = folder / kMarker;
  const Json marker = size_or_zero(path) > 0 ? read_json(path) : Json();
  if (!marker.contains("format") || marker["format"] != "gipfel-run") {
    throw Error("{}: this is not a Gipfel run folder", folder.string());
  }
  const Json version = marker.value("version", Json());
  if (!version.is_number_integer() || version < 1 || version > kRunFolderVersion) {
    throw Error("{}: the run has format version {}, and this program reads up to {}", path.string(),
                json_text(version), kRunFolderVersion);
  }
  return version;
}

std::optional<Value> read_stored_settings(const Path& folder) {
  if (!holds_work(folder) || !exists(folder / kConfigFile)) return std::nullopt;
  Value config = load_yaml_file(folder / kConfigFile);
  if (config.find("kind") == nullptr) throw PlacedError(config, "the key 'kind' is missing");
  migrate_settings(config, check_is_run_folder(folder));
  return config;
}

Summary read_summary(const Path& folder) {
  const Path path = folder / kSummaryFile;
  Json summary = read_json(path);
  return reading_json(path.string(), [&] {
    with_place(path.string(), [&] { migrate_summary(summary); });
    return summary.get<Summary>();
  });
}

bool is_live(const Path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return false;
  struct flock wanted{};
  wanted.l_type = F_WRLCK;
  const bool is_marked = fcntl(descriptor, F_OFD_GETLK, &wanted) == 0 && wanted.l_type != F_UNLCK;
  close(descriptor);
  return is_marked;
}

bool is_finished_and_published(const Path& folder) {
  try {
    const Summary summary = read_summary(folder);
    return summary.status == "finished" && exists(folder / "report.html") &&
           std::ranges::all_of(summary.paths,
                               [&](const auto& named) { return exists(folder / named.second); });
  } catch (const Error&) {
    return false;  // The run writes a missing or damaged summary again.
  }
}

bool holds_work(const Path& folder) {
  std::error_code ignored;  // Opening the folder reports what is wrong with it.
  return std::ranges::any_of(std::array{kStateFile, kCheckpointFile}, [&](const char* name) {
    return exists(folder / name, ignored) || exists(previous_path(folder / name), ignored);
  });
}

void check_can_run_in(const Path& folder) {
  std::error_code ignored;  // Making the folder reports what is wrong with its path.
  if (!is_directory(folder, ignored) || holds_nothing(folder)) return;
  try {
    check_is_run_folder(folder);
  } catch (const Error& error) {
    throw Error("{}; choose another folder with --out", error.what());
  }
  if (is_live(folder)) fail_as_in_use(folder);
  if (holds_work(folder)) return;
  // None of these is written before a run's first save.
  for (const char* name : {kModelFile, "snapshots", "summary.json", "report.html"}) {
    if (!exists(folder / name)) continue;
    const bool has_model = exists(folder / kModelFile);
    throw Error(
        "{}: it holds an earlier run's {}, but no {} to resume from, and a new run would overwrite "
        "its results. Choose another folder with --out{}",
        folder.string(), name, has_model ? kCheckpointFile : "saved state",
        has_model ? ", and add --set " + shell_word("start_from=" + folder.string()) +
                        " to train this model further"
                  : "");
  }
}

RunFolder::RunFolder(Path path)
    : path_(std::move(path)),
      lock_(lock_folder(path_)),
      tensorboard_(path_ / "tensorboard"),
      by_cpu_seconds_(path_ / "tensorboard/by_cpu_seconds") {
  try {
    if (holds_nothing(path_)) write_marker(path_);
    append_to_file(path_ / kLogs[0], "");
  } catch (const Error& error) {
    close(lock_);
    throw Error("{}; choose another folder with --out", error.what());
  }
}

RunFolder::~RunFolder() { close(lock_); }

void RunFolder::store_settings(const std::string& yaml,
                               const std::vector<std::string>& changes) const {
  if (!changes.empty()) append_to_file(path_ / "changes.txt", join(changes, "\n") + '\n');
  write_atomically(path_ / kConfigFile, yaml);
  write_marker(path_);
}

void RunFolder::log_metrics(const std::string& event, int64_t step, const Json& fields) {
  Json line{{"event", event}};
  line.update(fields);
  append_to_file(path_ / kLogs[0], json_text(line) + '\n');
  log_scalars(tensorboard_, event, step, fields);
}

void RunFolder::log_by_cpu_seconds(const std::string& event, double seconds, const Json& fields) {
  log_scalars(by_cpu_seconds_, event + "_by_cpu_seconds", std::llround(seconds), fields);
}

Json RunFolder::log_sizes() const {
  Json sizes;
  for (const char* log : kLogs) sizes[log] = synced_size(path_ / log);
  sizes["tensorboard"] = tensorboard_.next_step();
  sizes["by_cpu_seconds"] = by_cpu_seconds_.next_step();
  return sizes;
}

void RunFolder::rewind_logs(const Json& sizes, const Warn& warn) {
  for (const char* log : kLogs) {
    const uint64_t size = sizes.contains(log) ? sizes[log].get<uint64_t>() : 0;
    if (size_or_zero(path_ / log) < size)
      warn(
          fmt::format("{} has lost its end, which leaves a gap in it. The results are whole", log));
    rewind_log(path_ / log, size);
  }
  if (sizes.empty()) return;
  tensorboard_.resume_at(sizes.at("tensorboard"));
  by_cpu_seconds_.resume_at(sizes.at("by_cpu_seconds"));
}

void write_state_file(const Path& path, Json state) {
  const Json logs = state["logs"];
  state.erase("logs");
  std::string text =
      json_text({{kChecksumKey, kBlankChecksum}, {"logs", logs}, {"state", state}}) + '\n';
  fill_in_checksum(text);
  write_keeping_previous(path, text);
}

Json read_state_file(const Path& path) {
  std::string text = read_file(path, kMaxJsonBytes);
  with_place(path.string(), [&] { verify_checksum(text); });
  Json saved = parse_json(text, path.string());
  return reading_json(path.string(), [&] {
    saved.at("state")["logs"] = saved.at("logs");
    return saved["state"];
  });
}

}  // namespace gipfel
