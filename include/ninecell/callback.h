#pragma once

#include <type_traits>

namespace ninecell {

template <class Signature>
class Callback;

/// A borrowed function or lambda. Like `std::string_view`, it must not outlive what it refers to.
/// The callable must not throw.
template <class Return, class... Args>
class Callback<Return(Args...)> {
 public:
  Callback() = default;

  template <class F>
    requires(!std::is_same_v<std::decay_t<F>, Callback> &&
             std::is_invocable_r_v<Return, F&, Args...>)
  Callback(F&& callable) {  // NOLINT(bugprone-forwarding-reference-overload): see the constraint
    using Target = std::remove_reference_t<F>;
    if constexpr (std::is_function_v<Target>) {
      target_.function = reinterpret_cast<void (*)()>(&callable);
      call_ = [](Erased target, Args... args) {
        return static_cast<Return>(reinterpret_cast<Target*>(target.function)(args...));
      };
    } else {
      target_.object = const_cast<std::remove_const_t<Target>*>(&callable);
      call_ = [](Erased target, Args... args) {
        return static_cast<Return>((*static_cast<Target*>(target.object))(args...));
      };
    }
  }

  Return operator()(Args... args) const { return call_(target_, args...); }
  explicit operator bool() const { return call_ != nullptr; }

 private:
  union Erased {
    void* object;
    void (*function)();
  };

  Erased target_{};
  Return (*call_)(Erased, Args...) = nullptr;
};

/// Called once for each result. Returns true to go on and false to stop.
template <class Value>
using Visitor = Callback<bool(const Value&)>;

}  // namespace ninecell
