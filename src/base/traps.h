#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace ninecell::detail {

/// Turns this thread's floating-point traps off for a scope, if the program has them on. Every call
/// of a kernel needs one around it: kernels compute on whole vectors, whose spare lanes hold
/// anything.
class [[maybe_unused]] NoTraps {
#if defined(__x86_64__) || defined(_M_X64)
 public:
  NoTraps() {
    if (had_traps()) [[unlikely]]
      _mm_setcsr(control_ | _MM_MASK_MASK);
  }
  NoTraps(const NoTraps&) = delete;
  NoTraps& operator=(const NoTraps&) = delete;
  ~NoTraps() {
    if (had_traps()) [[unlikely]]
      _mm_setcsr(control_);
  }

 private:
  [[nodiscard]] bool had_traps() const { return (control_ & _MM_MASK_MASK) != _MM_MASK_MASK; }

  unsigned control_ = _mm_getcsr();
#endif
};

}  // namespace ninecell::detail
