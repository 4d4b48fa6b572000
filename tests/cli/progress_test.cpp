#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "asking.h"

namespace ninecell::test {
namespace {

class PseudoTerminal {
 public:
  PseudoTerminal() : screen_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    if (grantpt(screen_) == 0 && unlockpt(screen_) == 0)
      device_ = open(ptsname(screen_), O_RDWR | O_NOCTTY);
  }
  ~PseudoTerminal() {
    close(device_);
    close(screen_);
  }

  [[nodiscard]] int device() const { return device_; }

  /// Reads until `text` has appeared. False if it does not within half a minute.
  bool shows(const std::string& text) {
    std::array<char, 256> bytes{};
    for (int tries = 0; tries < 300 && shown_.find(text) == std::string::npos; ++tries) {
      pollfd ready{screen_, POLLIN, 0};
      const ssize_t count =
          poll(&ready, 1, 100) == 1 ? read(screen_, bytes.data(), bytes.size()) : 0;
      if (count > 0) shown_.append(bytes.data(), count);
    }
    return shown_.find(text) != std::string::npos;
  }

 private:
  int screen_;
  int device_ = -1;
  std::string shown_;
};

// Each test makes the work long by holding back the program's input or its output.

TEST(Progress, ShowsTheShareDoneOnATerminalAndThenWipesIt) {
  PseudoTerminal terminal;
  ASSERT_GE(terminal.device(), 0);
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
  RunningProgram program(
      {"pairs", "-", "--radius", "1"},
      {.input = identical_points(300), .out = ends[1], .err = terminal.device()});
  close(ends[1]);
  EXPECT_TRUE(terminal.shows("\rPairing [#"));
  EXPECT_TRUE(terminal.shows("%"));
  close(ends[0]);
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_TRUE(terminal.shows("%\r\x1b[K"));
}

TEST(Progress, IsAbsentWithoutATerminal) {
  TempFolder folder;
  ASSERT_EQ(mkfifo(folder.path("slow").c_str(), 0600), 0);
  RunningProgram program({"pairs", folder.path("slow"), "--radius", "1", "--count"}, {});
  {
    std::ofstream slow(folder.path("slow"));
    std::this_thread::sleep_for(std::chrono::milliseconds(700));
    slow << identical_points(2);
  }
  const Outcome outcome = program.wait();
  EXPECT_EQ(outcome.out, "1\n");
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace ninecell::test
