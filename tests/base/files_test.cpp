#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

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

TEST(Files, ALinkStaysAndItsTargetIsWritten) {
  const TempFolder folder;
  create_directory(folder / "far");
  create_symlink("far/file", folder / "link");
  create_symlink("link", folder / "outer");
  write_atomically(folder / "outer", "old");
  write_keeping_previous(folder / "outer", "new");
  EXPECT_TRUE(is_symlink(folder / "outer") && is_symlink(folder / "link"));
  EXPECT_EQ(read_file(folder / "far/file", 9), "new");
  EXPECT_EQ(read_file(previous_path(folder / "outer"), 9), "old");
  create_symlink("loop", folder / "loop");
  EXPECT_TRUE(contains(error_of([&] { write_atomically(folder / "loop", ""); }), "form a loop"));
}

TEST(Files, APipeIsWrittenThrough) {
  const TempFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_atomically(folder / "pipe", "x");
  char byte = 0;
  EXPECT_EQ(read(reader, &byte, 1), 1);
  EXPECT_EQ(byte, 'x');
  EXPECT_TRUE(is_fifo(folder / "pipe"));
  close(reader);
}

TEST(Files, ALogIsRewoundToWholeLines) {
  const TempFolder folder;
  const Path log = folder.write("log", "one\ntwo\nthr");
  for (const auto& [most, left] :
       {std::pair{99, "one\ntwo\n"}, {8, "one\ntwo\n"}, {7, "one\n"}, {2, ""}}) {
    rewind_log(log, most);
    EXPECT_EQ(read_file(log, 99), left);
  }
}

}  // namespace
}  // namespace gipfel
