#include <sys/resource.h>

#include <csignal>
#include <cstdlib>

#include "core/model/test_allocator.h"
#include "world/saving/saved_bytes.h"

namespace ninecell::test {
namespace {

class SavedFile : public testing::Test {
 protected:
  SavedFile() {
    std::string name = std::filesystem::temp_directory_path() / "ninecell-XXXXXX";
    folder = mkdtemp(name.data());
    path = folder / u8"wörld.ninecell";
    save(*small, path).check();
  }
  ~SavedFile() override { std::filesystem::remove_all(folder); }

  [[nodiscard]] auto count_files() const {
    return std::distance(std::filesystem::directory_iterator(folder), {});
  }
  static void expect_file_error(Status status, const char* cause) {
    EXPECT_EQ(status.code(), Code::kFileError);
    EXPECT_THAT(status.reason(), testing::HasSubstr(cause));
  }

  Recipe<2, float> recipe{"", Structure::kGrid, {}};
  IndexPtr<2, float> small = lived_in(recipe, 1, 5);
  IndexPtr<2, float> large = lived_in(recipe, 2, 500);
  std::filesystem::path folder;
  std::filesystem::path path;
};

TEST_F(SavedFile, IsReplacedThroughALinkAndKeepsItsPermissions) {
  using std::filesystem::perms;
  std::filesystem::permissions(path, perms::owner_read | perms::owner_write);
  std::filesystem::create_symlink(path, folder / "link");
  std::ofstream(folder / ".ninecell-0") << "the draft of another save";
  save(*large, folder / "link").check();
  EXPECT_EQ(bytes_of_file(path), saved(*large));
  EXPECT_EQ((load<2, float>(folder / "link").value()->checksum()), large->checksum());
  EXPECT_EQ(std::filesystem::status(path).permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(std::filesystem::file_size(folder / ".ninecell-0"), 25);
  EXPECT_EQ(count_files(), 3);
}

TEST_F(SavedFile, OutlivesASaveThatFailsHalfway) {
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tight{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
  const Status status = save(*large, path);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
  static_cast<void>(std::signal(SIGXFSZ, handler));

  expect_file_error(status, "larger than is allowed");
  EXPECT_EQ(bytes_of_file(path), saved(*small));
  EXPECT_EQ(count_files(), 1);
}

TEST_F(SavedFile, ErrorsNameTheirCause) {
  expect_file_error(save(*large, folder / "missing" / "a"), "no such file or folder");
  expect_file_error(save(*large, ""), "no such file or folder");
  expect_file_error(save(*large, folder), "a folder or a device");
  expect_file_error(load<2, float>(folder / "missing").status(), "no such file or folder");
  expect_file_error(saved_kind(folder).status(), "a folder or a device");
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  expect_file_error(save(*large, path), "read-only");
  EXPECT_EQ(bytes_of_file(path), saved(*small));
  EXPECT_EQ(count_files(), 1);
}

TEST_F(SavedFile, OfTheWrongLengthIsRefusedUnread) {
  const std::uintmax_t length = std::filesystem::file_size(path);
  for (const std::uintmax_t wrong : std::vector<std::uintmax_t>{1 << 20, length - 1, 20, 0}) {
    std::filesystem::resize_file(path, wrong);
    TestAllocator allocator;
    EXPECT_EQ((load<2, float>(path, &allocator).status().code()), Code::kInvalidArgument);
    EXPECT_EQ(allocator.allocations(), 0);
  }
}

}  // namespace
}  // namespace ninecell::test
