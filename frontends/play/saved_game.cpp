#include "frontends/play/saved_game.h"

#include "base/error.h"
#include "base/text.h"

namespace gipfel {
namespace {

Record only_unfinished_record(const std::string& text) {
  // parse_records also reads bare turns and stray headers, which could be somebody's notes.
  if (!to_lower(trim(text)).starts_with(kRecordVersionKey)) throw Error("it is not a game record");
  std::vector<Record> records = parse_records(text);
  if (records.size() != 1) throw Error("it holds {} games", records.size());
  if (records.front().winner()) throw Error("its game is over");
  return std::move(records.front());
}

}  // namespace

std::optional<Record> load_saved_game(const Path& path) {
  std::error_code ignored;  // Reading or writing reports what is wrong.
  if (symlink_status(path, ignored).type() == std::filesystem::file_type::not_found) {
    return std::nullopt;
  }
  const std::string place = printable(path.string()) + ": cannot resume, and will not overwrite";
  return with_place(place, [&] {
    if (!is_regular_file(path, ignored)) throw Error("it is not a plain file");
    return only_unfinished_record(read_text_file(path, kMaxSavedGameBytes));
  });
}

}  // namespace gipfel
