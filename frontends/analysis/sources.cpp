#include "frontends/analysis/sources.h"

#include <zip.h>

#include <algorithm>
#include <iostream>

#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "frontends/play/board_picture.h"

namespace gipfel {
namespace {

bool is_zip(std::string_view bytes) {
  return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

// macOS puts a hidden twin beside each file that it packs.
bool may_hold_games(const Path& path) {
  const std::string extension = to_lower(path.extension().string());
  return !path.filename().string().starts_with('.') &&
         (extension == ".sgf" || extension == ".gf1" || extension == ".txt" || extension == ".zip");
}

bool is_position(const std::string& source) {
  std::error_code ignored;
  return split_words(source).size() > 1 && std::ranges::count(source, '/') >= 4 &&
         source.front() != '/' && !exists(Path(source), ignored);
}

// The standard input can be a socket, which cannot be opened again by its name.
std::string read_standard_input() {
  std::string bytes;
  for (std::array<char, 4096> block{}; std::cin && bytes.size() <= kMaxRecordBytes;) {
    std::cin.read(block.data(), block.size());
    bytes.append(block.data(), std::cin.gcount());
  }
  if (bytes.size() > kMaxRecordBytes)
    throw Error("-: the input is larger than the limit of {} bytes", kMaxRecordBytes);
  return bytes;
}

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  Archive archive(zip_open_from_source(source, ZIP_RDONLY, &error), zip_discard);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (archive) return archive;
  zip_source_free(source);
  throw Error("the archive is cut off or damaged: {}", cause);
}

std::string unzipped(zip_t* archive, const zip_stat_t& entry) {
  if (entry.size > kMaxRecordBytes) throw Error("it unpacks to over {} bytes", kMaxRecordBytes);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive, entry.index, 0), zip_fclose);
  if (!file) throw Error("it cannot be unpacked: {}", zip_strerror(archive));
  // Reading one byte too many reveals a false size, and makes libzip check the checksum.
  std::string bytes(entry.size, '\0');
  char beyond = 0;
  if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
      zip_fread(file.get(), &beyond, 1) != 0)
    throw Error("it is damaged in the archive");
  return bytes;
}

class Finder {
 public:
  Finder(const std::optional<Rules>& rules, size_t most) : rules_(rules), most_(most) {}

  void add_source(const std::string& source) {
    std::error_code ignored;
    if (is_position(source)) {
      guarded("the argument", [&] { add_text("the argument", source); });
    } else if (is_directory(Path(source), ignored)) {
      add_folder(source);
    } else {
      add_file(source == "-" ? "/dev/stdin" : source, source);
    }
  }

  FoundGames found;

 private:
  void add_failure(const std::string& place, const std::string& message) {
    found.games.push_back({printable(place), Record(), message});
  }

  template <typename Work>
  void guarded(const std::string& place, const Work& work) {
    if (found.games.size() > most_) return;
    try {
      work();
    } catch (const RecordError& error) {
      add_failure(place, fmt::format("{}: {}\n\n{}\nRules: {}\nPosition: {}", printable(place),
                                     error.what(), board_picture(error.position, error.rules),
                                     rules_text(error.rules), position_text(error.position)));
    } catch (const std::runtime_error& error) {  // This also catches filesystem errors.
      add_failure(place, fmt::format("{}: {}", printable(place), error.what()));
    }
  }

  void add_folder(const Path& folder) {
    found.is_collection = true;
    std::vector<Path> files;
    guarded(folder.string(), [&] {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        std::error_code broken_link;
        if (entry.is_directory(broken_link)) continue;
        if (may_hold_games(entry.path()) && !entry.is_other(broken_link)) {
          files.push_back(entry.path());
        } else {
          ++found.passed_over;
        }
      }
      if (files.empty()) throw Error("it holds no .sgf, .gf1, .txt or .zip file");
    });
    std::ranges::sort(files);
    for (const Path& file : files) add_file(file, file.string());
  }

  void add_file(const Path& path, const std::string& place) {
    if (found.games.size() > most_) return;
    found.files.push_back(path);
    std::string bytes;
    try {
      bytes = place == "-" ? read_standard_input() : read_file(path, kMaxRecordBytes);
    } catch (const Error& error) {
      add_failure(place, error.what());
      return;
    }
    guarded(place, [&] { is_zip(bytes) ? add_archive(place, bytes) : add_text(place, bytes); });
  }

  void add_archive(const std::string& place, std::string_view bytes) {
    found.is_collection = true;
    const Archive archive = open_archive(bytes);
    const auto count = static_cast<size_t>(zip_get_num_entries(archive.get(), 0));
    if (count > kMaxZipEntries) throw Error("it holds over {} files", kMaxZipEntries);
    std::vector<zip_stat_t> entries;
    uint64_t total = 0;
    for (size_t i = 0; i < count; ++i) {
      zip_stat_t entry;
      if (zip_stat_index(archive.get(), i, 0, &entry) != 0) throw Error("the archive is damaged");
      if (std::string_view(entry.name).ends_with('/')) continue;
      if (!may_hold_games(entry.name)) {
        ++found.passed_over;
        continue;
      }
      if (entry.size > kMaxUnzippedBytes - total)
        throw Error("it unpacks to over {} bytes", kMaxUnzippedBytes);
      total += entries.emplace_back(entry).size;
    }
    if (entries.empty()) throw Error("it holds no .sgf, .gf1 or .txt file");
    for (const zip_stat_t& entry : entries) {
      const std::string inner = fmt::format("{}/{}", place, entry.name);
      guarded(inner, [&] {
        const std::string text = unzipped(archive.get(), entry);
        if (is_zip(text)) throw Error("an archive within an archive is not opened");
        add_text(inner, text);
      });
    }
  }

  void add_text(const std::string& place, std::string_view text) {
    auto readings = read_each_record(text, rules_);
    if (readings.empty()) throw Error("it holds no turns and no position");
    for (size_t number = 0; RecordReading& reading : readings) {
      const std::string own =
          readings.size() > 1 ? fmt::format("{}, game {}", place, ++number) : place;
      guarded(own, [&] { found.games.push_back({printable(own), std::move(reading.get()), ""}); });
    }
  }

  std::optional<Rules> rules_;
  size_t most_;
};

}  // namespace

FoundGames find_games(const std::vector<std::string>& sources, const std::optional<Rules>& rules,
                      size_t most) {
  Finder finder(rules, most);
  finder.found.is_collection = sources.size() > 1;
  for (const std::string& source : sources) finder.add_source(source);
  if (finder.found.games.size() > most) {
    throw Error("{}: this makes more than {} games; take fewer at once",
                finder.found.games.back().place, most);
  }
  return std::move(finder.found);
}

}  // namespace gipfel
