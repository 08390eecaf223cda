#include "base/files.h"

#include "tests/support.h"

namespace gipfel {
namespace {

TEST(Files, AtomicWriteMakesFoldersAndLeavesNothingAside) {
  const TempFolder folder;
  const std::string large(100000, 'x');
  write_atomically(folder / "a/b.txt", "old");
  write_atomically(folder / "a/b.txt", large);
  EXPECT_EQ(read_file(folder / "a/b.txt", large.size()), large);
  EXPECT_TRUE(files_in(folder / "a", kPartialSuffix).empty());
}

TEST(Files, AFailedWriteKeepsTheOldFile) {
  const TempFolder folder;
  const Path path = folder.write("state", "old");
  std::filesystem::create_directory(folder / "state.partial");
  EXPECT_TRUE(contains(error_of([&] { write_atomically(path, "new"); }), "cannot write"));
  EXPECT_EQ(read_file(path, 10), "old");
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
  const TempFolder folder;
  EXPECT_TRUE(contains(error_of([&] { read_file(folder / "none", 1); }),
                       "none: cannot read: No such file"));
  EXPECT_TRUE(contains(error_of([&] { read_file(folder.write("big", "12345"), 4); }),
                       "big: the file is larger than the limit of 4 bytes"));
  EXPECT_TRUE(contains(error_of([&] { read_file(folder.path(), 1 << 20); }), "Is a directory"));
}

}  // namespace
}  // namespace gipfel
