#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <variant>

#include "arrays.h"
#include "ninecell/config.h"
#include "released_gil.h"
#include "turns.h"

namespace ninecell::python {

/// An index of any format. Each call lets go of the GIL before it waits for its turn.
class SharedIndex {
 public:
  template <int D, class T>
  explicit SharedIndex(IndexPtr<D, T> index) : core_(std::move(index)) {}

  template <class Function>
  auto write(const Function& function) {
    const ReleasedGil released;
    const Turns::Turn turn(turns_, Turns::Role::kWriter);
    return std::visit([&](auto& index) { return function(*index); }, core_);
  }

  template <class Function>
  auto read(const Function& function) const {
    const ReleasedGil released;
    const Turns::Turn turn(turns_, Turns::Role::kReader);
    return std::visit([&](const auto& index) { return function(std::as_const(*index)); }, core_);
  }

  /// Calls `function(index, other)`. They may be the same.
  template <class Function>
  auto read(const SharedIndex& other, const Function& function) const {
    require(core_.index() == other.core_.index(), "the indexes differ in dimensions or dtype");
    // Always in one order, or two joins and two waiting writers could block each other for good.
    const bool is_first = std::less<>()(this, &other);
    return (is_first ? *this : other).read([&]<int D, class T>(const Index<D, T>& /*first*/) {
      std::optional<Turns::Turn> second;
      if (&other != this) second.emplace((is_first ? other : *this).turns_, Turns::Role::kReader);
      return function(std::as_const(*std::get<IndexPtr<D, T>>(core_)),
                      std::as_const(*std::get<IndexPtr<D, T>>(other.core_)));
    });
  }

  /// Takes the two turns in the same order as a join does.
  void copy_from(const SharedIndex& other) {
    require(core_.index() == other.core_.index(), "the indexes differ in dimensions or dtype");
    if (&other == this) return;
    const ReleasedGil released;
    const auto role_in = [&](const SharedIndex* index) {
      return index == this ? Turns::Role::kWriter : Turns::Role::kReader;
    };
    const auto [first, second] = std::minmax<const SharedIndex*>({this, &other}, std::less<>());
    const Turns::Turn one(first->turns_, role_in(first));
    const Turns::Turn two(second->turns_, role_in(second));
    std::visit([&]<class Pointer>(
                   Pointer& index) { check(index->copy_from(*std::get<Pointer>(other.core_))); },
               core_);
  }

 private:
  std::variant<IndexPtr<2, float>, IndexPtr<3, float>, IndexPtr<2, double>, IndexPtr<3, double>>
      core_;
  Turns turns_;
};

using IndexClass = nb::class_<SharedIndex>;

void bind_creation(IndexClass& index);
void bind_updates(IndexClass& index);
void bind_contents(IndexClass& index);
void bind_copies(IndexClass& index);
void bind_queries(nb::module_& module, IndexClass& index);
void bind_pairs(IndexClass& index);
void bind_analysis(IndexClass& index);
void bind_kdtree(nb::module_& module);
void bind_lattice(nb::module_& module);
void bind_interest(nb::module_& module);
void bind_contacts(nb::module_& module);

}  // namespace ninecell::python
