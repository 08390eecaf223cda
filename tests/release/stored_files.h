#pragma once

#include "tests/runs.h"

namespace gipfel {

// Works inside a copy of an archive from tests/data, whose runs name their models by relative
// paths. An archive never changes: a new version of a format gets a new one beside it.
class StoredFiles : public Runs {
 protected:
  explicit StoredFiles(const std::string& archive) {
    copy(built_tests / archive, folder.path(), std::filesystem::copy_options::recursive);
    current_path(folder.path());
  }
  ~StoredFiles() override { current_path(outer_); }

  // The file as it stands, with no migration.
  Json stored_json(const std::string& file) const { return parse_json(text(file), file); }

  // `now` may have more keys than `then`. A study's note on variety is prose, which may be
  // reworded.
  static void expect_all_kept(const Json& then, const Json& now, const std::string& place) {
    const Json kept = now.flatten();
    const Json flat = then.flatten();
    for (const auto& item : flat.items()) {
      if (item.key() == "/variety") continue;
      if (item.value().is_number_float()) {
        EXPECT_NEAR(kept.at(item.key()).get<double>(), item.value().get<double>(), 1e-6)
            << place << item.key();
      } else {
        EXPECT_EQ(kept.at(item.key()), item.value()) << place << item.key();
      }
    }
  }

  const Path built_tests = Path(GIPFEL_BIN_DIR) / "../tests";

 private:
  Path outer_ = std::filesystem::current_path();
};

}  // namespace gipfel
