#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

namespace ninecell::python {

/// Thrown once a signal's handler has raised. The Python exception is already set.
struct Interrupted {};

/// Lets go of the GIL for the length of one call, and takes it back now and then for signals.
class ReleasedGil {
 public:
  ReleasedGil() : outer_(std::exchange(innermost(), this)), state_(PyEval_SaveThread()) {}
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;

  ~ReleasedGil() {
    take_back();
    innermost() = outer_;
  }

  /// That of the call which this thread is in, or null.
  static ReleasedGil* current() { return innermost(); }

  /// Only the main thread runs the handlers of signals, so no other need take the GIL for them.
  static void set_main_thread(unsigned long thread) { main_thread() = thread; }

  /// Whether a handler has raised. Cheap, and for any thread.
  bool poll() {
    if (is_interrupted_ || PyThread_get_thread_ident() != thread_ || thread_ != main_thread()) {
      return is_interrupted_;
    }
    const Clock::time_point now = Clock::now();
    if (last_poll_ == Clock::time_point()) last_poll_ = now;
    if (now - last_poll_ < kPollPeriod) return false;
    take_back();
    is_interrupted_ = PyErr_CheckSignals() != 0;
    state_ = PyEval_SaveThread();
    last_poll_ = Clock::now();
    return is_interrupted_;
  }

  /// Asks a Python function for a verdict, on the thread of the call. Once it has raised, the call
  /// is interrupted and every verdict is false.
  template <class... Arguments>
  bool ask(nanobind::handle function, Arguments... arguments) {
    if (is_interrupted_) return false;
    take_back();
    int verdict = -1;
    try {
      verdict = PyObject_IsTrue(function(arguments...).ptr());
    } catch (nanobind::python_error& error) {
      error.restore();
    }
    is_interrupted_ = verdict < 0;
    state_ = PyEval_SaveThread();
    return verdict > 0;
  }

  [[nodiscard]] bool is_interrupted() const { return is_interrupted_; }
  [[nodiscard]] bool is_nested() const { return outer_ != nullptr; }

  /// To take the GIL from a busy thread costs 5 ms, so this is not much less.
  static constexpr std::chrono::milliseconds kPollPeriod{100};

 private:
  using Clock = std::chrono::steady_clock;

  static ReleasedGil*& innermost() {
    thread_local ReleasedGil* call = nullptr;
    return call;
  }

  static std::atomic<unsigned long>& main_thread() {
    static std::atomic<unsigned long> thread = 0;
    return thread;
  }

  /// While Python exits, it ends a daemon thread here by unwinding its stack, which would abort in
  /// the first destructor. So the thread sleeps until the process ends, as in Python 3.14.
  void take_back() const {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

  ReleasedGil* outer_;  // A handler may make calls of its own.
  PyThreadState* state_;
  unsigned long thread_ = PyThread_get_thread_ident();
  Clock::time_point last_poll_;
  std::atomic<bool> is_interrupted_ = false;
};

/// For long loops of the bindings' own. Never call it from inside a visitor, or in an update.
inline void check_signals() {
  if (ReleasedGil::current()->poll()) throw Interrupted();
}

}  // namespace ninecell::python
