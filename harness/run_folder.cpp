#include "harness/run_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "base/checksum.h"
#include "base/version.h"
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
    throw Error("{}: another process is running in this folder", path.string());
  }
  // For is_live. Unlike the lock above, it can be looked at without being taken.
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

void check_is_run_folder(const Path& folder) {
  const Path path = folder / kMarker;
  const Json marker = size_or_zero(path) > 0 ? read_json(path) : Json();
  if (!marker.contains("format") || marker["format"] != "gipfel-run") {
    throw Error("{}: this is not a Gipfel run folder", folder.string());
  }
  if (marker.value("version", Json()) != kRunFolderVersion) {
    throw Error("{}: the run has format version {}, and this program reads {}", path.string(),
                json_text(marker.value("version", Json())), kRunFolderVersion);
  }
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

bool holds_work(const Path& folder) {
  std::error_code ignored;  // Opening the folder reports what is wrong with it.
  return std::ranges::any_of(std::array{kStateFile, kCheckpointFile}, [&](const char* name) {
    return exists(folder / name, ignored) || exists(previous_path(folder / name), ignored);
  });
}

void check_nothing_would_be_lost(const Path& folder) {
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
    if (!holds_nothing(path_)) check_is_run_folder(path_);
    const Json marker{
        {"format", "gipfel-run"}, {"version", kRunFolderVersion}, {"program", program_version()}};
    write_atomically(path_ / kMarker, json_text(marker) + '\n');
    append_to_file(path_ / kLogs[0], "");
  } catch (const Error& error) {
    close(lock_);
    throw Error("{}; choose another folder with --out", error.what());
  }
}

RunFolder::~RunFolder() { close(lock_); }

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
  if (const auto step = tensorboard_.next_step()) sizes["tensorboard"] = *step;
  if (const auto step = by_cpu_seconds_.next_step()) sizes["by_cpu_seconds"] = *step;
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
  const auto step = [&](const char* key) {  // 0.1.0 stored none.
    return sizes.contains(key) ? std::optional(sizes[key].get<int64_t>()) : std::nullopt;
  };
  tensorboard_.resume_at(step("tensorboard"));
  by_cpu_seconds_.resume_at(step("by_cpu_seconds"));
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
