#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "asking.h"

namespace ninecell::test {
namespace {

Words all_pairs() { return {"pairs", "-", "--radius", "1"}; }

TEST(Output, LabelsAreQuotedAndStayText) {
  const std::string labels = answer(
      {"within", "-", "--box", "0,0,1,1", "--id", "id", "--sort"},
      "id,x,y\n007,0,0\n\"a,b\",0,0\n\"c\"\"d\ne\",0,0\n,0,0\n=1+1,0,0\n@SUM(A1),0,0\n+A1,0,0\n"
      "-2+3,0,0\n\"\t=1\",0,0\nx;=1,0,0\n-5,0,0\n");
  EXPECT_EQ(labels,
            "id\n007\n\"a,b\"\n\"c\"\"d\ne\"\n\"\"\n'=1+1\n'@SUM(A1)\n'+A1\n'-2+3\n\"'\t=1\"\n"
            "\"x;=1\"\n-5\n");
}

TEST(Output, NumbersReadBackExactly) {
  EXPECT_EQ(answer({"near", "-", "--at", "0,0", "-k", "3"}, "0.1,0\n1,1\n1e100,0\n"),
            "id,distance\n0,0.1\n1,1.4142135623730951\n2,1e+100\n");
}

TEST(Output, AFileIsReplacedOnlyOnSuccess) {
  TempFolder folder;
  const Words command = all_pairs() + Words{"-o", folder.write("out.csv", "old")};
  chmod(folder.path("out.csv").c_str(), 0640);
  complaint(1, command, "x,y\n1,oops\n");
  EXPECT_EQ(folder.read("out.csv"), "old");

  EXPECT_EQ(answer(command, identical_points(2)), "");
  EXPECT_EQ(folder.read("out.csv"), "a,b,distance\n0,1,0\n");
  EXPECT_EQ(static_cast<int>(std::filesystem::status(folder.path("out.csv")).permissions()), 0640);
  EXPECT_THAT(folder.names(), ElementsAre("out.csv"));
  EXPECT_THAT(complaint(1, all_pairs() + Words{"-o", folder.path("no/out.csv")}),
              HasSubstr("cannot write"));
}

TEST(Output, ALinkIsFollowedAndTheInputMayBeTheTarget) {
  TempFolder folder;
  std::filesystem::create_symlink(folder.write("data.csv", identical_points(3)),
                                  folder.path("link"));
  answer({"pairs", folder.path("data.csv"), "--radius", "0", "--count", "-o", folder.path("link")});
  EXPECT_EQ(folder.read("data.csv"), "3\n");
  EXPECT_TRUE(std::filesystem::is_symlink(folder.path("link")));
}

TEST(Output, AFullDiskIsAnError) {
  TempFolder folder;
  const Outcome cut_short =
      run_ninecell(all_pairs() + Words{"-o", folder.write("out.csv", "old")},
                   {.input = identical_points(1000), .file_size_limit = 100000});
  EXPECT_EQ(cut_short.status, 1);
  EXPECT_THAT(cut_short.err, HasSubstr("cannot write"));
  EXPECT_EQ(folder.read("out.csv"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("out.csv"));

  const int full = open("/dev/full", O_WRONLY);
  const Outcome no_space =
      run_ninecell(all_pairs() + Words{"--count"}, {.input = identical_points(2), .out = full});
  close(full);
  EXPECT_EQ(no_space.status, 1);
  EXPECT_THAT(no_space.err, HasSubstr("No space left"));
}

TEST(Output, AnInterruptLeavesNoFile) {
  TempFolder folder;
  ASSERT_EQ(mkfifo(folder.path("never-written").c_str(), 0600), 0);
  RunningProgram program({"stats", folder.path("never-written"), "-o", folder.path("out")}, {});
  const int writer = open(folder.path("never-written").c_str(), O_WRONLY);  // Waits for the reader.
  EXPECT_EQ(folder.names().size(), 2U);
  kill(program.id(), SIGTERM);
  EXPECT_EQ(program.wait().status, 128 + SIGTERM);
  close(writer);
  EXPECT_THAT(folder.names(), ElementsAre("never-written"));
}

// Five billion pairs: each of these ends only if it neither stores nor finishes them.
class Crowd : public ::testing::TestWithParam<const char*> {
 protected:
  Words command_ = all_pairs() + Words{"--index", GetParam()};
  Launch launch_{.input = identical_points(100000), .address_space_limit = std::uint64_t{1} << 30};
};

TEST_P(Crowd, IsCountedUnderAMemoryCap) {
  const Outcome outcome = run_ninecell(command_ + Words{"--count"}, launch_);
  EXPECT_EQ(outcome.out, "4999950000\n") << outcome.err;
}

TEST_P(Crowd, StreamsAndEndsQuietlyOnAClosedPipe) {
  for (const Words& order : {Words{}, Words{"--sort"}}) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
    launch_.out = ends[1];
    RunningProgram program(command_ + order, launch_);
    close(ends[1]);
    std::string head(13, ' ');
    EXPECT_EQ(read(ends[0], head.data(), head.size()), 13);
    close(ends[0]);
    const Outcome outcome = program.wait();
    EXPECT_EQ(head, "a,b,distance\n");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Crowd, ::testing::ValuesIn(kIndexNames),
                         [](const auto& index) { return std::string(index.param); });

TEST(Memory, AHeaderThatClaimsABillionVerticesAllocatesNothing) {
  const Outcome outcome =
      run_ninecell({"stats", "-"},
                   {.input = "ply\nformat ascii 1.0\nelement vertex 1000000000\nproperty float x\n"
                             "property float y\nend_header\n1 2\n",
                    .address_space_limit = std::uint64_t{1} << 28});
  EXPECT_THAT(outcome.err, HasSubstr("ends after 1"));
}

}  // namespace
}  // namespace ninecell::test
