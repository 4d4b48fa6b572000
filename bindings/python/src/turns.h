#pragma once

#include <cstddef>
#include <cstdint>

namespace ninecell::python {

/// A reader-writer lock that suits Python. A wait for it ends at Ctrl-C. A fork waits until nothing
/// is being written, and the child forgets the readers that it did not inherit. Writers go first,
/// or a stream of overlapping readers could starve them.
class Turns {
 public:
  enum class Role : std::uint8_t { kReader, kWriter };

  /// Take one without the GIL. A writer must not take the GIL, since a fork may hold it and wait.
  class Turn {
   public:
    Turn(const Turns& turns, Role role);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    [[nodiscard]] bool is_nested() const;

    const Turns& turns_;
    Role role_;
    const Turn* outer_;  // The one that this thread took before.
    std::uint64_t forks_ = 0;
  };

  /// Call it once.
  static void prepare_for_forks();

 private:
  // Guarded by one mutex for the whole process.
  struct Counts {
    std::uint64_t forks = 0;  // The rest is out of date if the process has seen more.
    std::size_t readers = 0;
    std::size_t waiting_writers = 0;
    bool has_writer = false;
  };

  mutable Counts counts_;
};

}  // namespace ninecell::python
