#include <exception>
#include <new>

#include "cli/command.h"
#include "cli/report.h"
#include "io/errors.h"
#include "io/system/system.h"

int main(int argc, char** argv) {
  using namespace ninecell;
  constexpr int kBadData = 1;
  constexpr int kBadUsage = 2;

  io::system::prepare_process();
  try {
    cli::Program program;
    cli::add_all_commands(program);
    if (const cli::Command* command = cli::parse_arguments(program, argc, argv)) command->run();
    return 0;
  } catch (const io::ClosedPipe&) {
    return 0;
  } catch (const io::UsageError& error) {
    cli::notify(error.what());
    return kBadUsage;
  } catch (const std::bad_alloc&) {
    cli::notify("out of memory");
    return kBadData;
  } catch (const std::exception& error) {
    cli::notify(error.what());
    return kBadData;
  }
}
