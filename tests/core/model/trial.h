#pragma once

#include <string>
#include <vector>

#include "core/model/check_contents.h"
#include "core/model/sampler.h"
#include "core/model/setup.h"
#include "core/model/test_allocator.h"
#include "ninecell/ninecell.h"
#include "support/scan.h"
#include "support/thread_executor.h"

namespace ninecell::test {

/// What a history did, for the report if it fails.
struct Diary {
  std::string updates;
  std::string last_query;
};

/// An index, the scan that mirrors it, and outputs that are reused as a caller's would be.
template <int D, class T>
struct Trial {
  Trial(const History& history, TestAllocator& memory, Diary& record)
      : draw(history), allocator(memory), diary(record) {
    Config<D, T> config = random_config(draw, history.structure);
    config.instruction_set = history.instruction_set;
    config.allocator = &allocator;
    if (draw.one_in(4)) config.observer = &idle_observer;
    log("make_index", {name_of(history.structure), text(config)});
    call([&] {
      auto made = make_index(history.structure, config);
      const Status status = made.status();
      if (status.ok()) index = std::move(made).value();
      return status;
    });
  }

  void log(const char* name, std::initializer_list<std::string> arguments) {
    diary.updates.append(listed(name, arguments)).append("\n");
    diary.last_query.clear();
  }

  void ask(const char* name, std::initializer_list<std::string> arguments) {
    diary.last_query = listed(name, arguments);
  }

  /// Makes a call that must succeed. If it is refused memory, it must instead fail cleanly, and
  /// then succeed when tried again.
  void call(Callback<Status()> attempt, Callback<bool()> output_is_empty = {}) {
    const bool refused_before = allocator.has_refused();
    if (refused_before) allocator.relent();
    Status status = attempt();
    if (allocator.has_refused() && !refused_before) {
      allocator.relent();
      diary.updates += "(an allocation was refused)\n";
      if (status.code() == Code::kOutOfMemory) {
        require(!output_is_empty || output_is_empty(), "a failed query leaves its output empty");
        if (index) check_contents(*index, scan);
        status = attempt();
      }
    }
    require_ok(status);
  }

  template <class Output>
  void fill(Output& output, Callback<Status()> attempt) {
    call(attempt, [&] { return output.empty(); });
  }

  Executor* executor() { return draw.template one_of<Executor*>({nullptr, nullptr, &two, &five}); }
  Observer<D, T>* observer() { return draw.one_in(6) ? &idle_observer : nullptr; }

  QueryOptions<D, T> query_options() {
    return {draw.query_mask(), draw.one_in(2), executor(), observer()};
  }

  const Item<D, T>& some_item() { return scan.items()[draw.below(scan.items().size())]; }

  /// Often the corner of an item, so that queries land on boundaries.
  Point<D, T> some_point() {
    if (scan.items().empty() || draw.one_in(2)) return draw.point();
    const Box<D, T>& box = some_item().box;
    Point<D, T> corner;
    for (int axis = 0; axis < D; ++axis) {
      corner[axis] = draw.one_in(2) ? box.min[axis] : box.max[axis];
    }
    return corner;
  }

  /// Often just enough to reach an item, or just too little.
  T some_radius(const Box<D, T>& from) {
    if (draw.one_in(8)) return draw.template one_of<T>({0, 0, kInfinity<T>});
    if (scan.items().empty() || draw.one_in(2)) return draw.length();
    T reach = kInfinity<T>;
    for (int tries = draw.one_of({1, 4, 30}); tries > 0; --tries) {
      reach = std::min(reach, scan.distance(from, some_item().box));
    }
    return draw.one_in(3) ? std::nextafter(reach, T{0}) : reach;
  }

  /// Often along an axis or a diagonal, or aimed to graze an item. Never zero.
  Point<D, T> some_direction(const Point<D, T>& from) {
    const Point<D, T> target = some_point();
    const std::uint32_t style = draw.below(3);
    Point<D, T> direction;
    for (int axis = 0; axis < D; ++axis) {
      if (style == 0) direction[axis] = draw.legal(target[axis] - from[axis]);
      if (style == 1) direction[axis] = draw.template one_of<T>({-1, -0.0, 0, 1, 2, 1e-30F});
      if (style == 2) direction[axis] = 2 * draw.template unit<T>() - 1;
    }
    if (direction == Point<D, T>{}) direction.y = 1;
    return direction;
  }

  /// An index of any structure and configuration that holds the items of `source`.
  IndexPtr<D, T> another_index(const Scan<D, T>& source) {
    const auto structure = static_cast<Structure>(draw.below(4));
    Config<D, T> config = random_config(draw, structure);
    config.instruction_set = draw.one_of({InstructionSet::kScalar, InstructionSet::kBest});
    log("the other index", {name_of(structure), text(config), text(source.items())});
    auto made = make_index(structure, config);
    require_ok(made.status());
    IndexPtr<D, T> other = std::move(made).value();
    std::vector<Change<D, T>> changes;
    for (const Item<D, T>& item : source.items()) changes.push_back({Action::kInsert, item});
    require_ok(other->apply(changes));
    return other;
  }

  Sampler<D, T> draw;
  TestAllocator& allocator;
  Diary& diary;
  Observer<D, T> idle_observer;
  ThreadExecutor two{2};
  ThreadExecutor five{5};
  IndexPtr<D, T> index;
  Scan<D, T> scan;

  Buffer<Id> ids{&allocator};
  Buffer<std::uint64_t> counts{&allocator};
  Buffer<bool> flags{&allocator};
  Buffer<Neighbor<T>> neighbors{&allocator};
  Buffer<Hit<T>> hits{&allocator};
  Rows<Id> id_rows{&allocator};
  Rows<Neighbor<T>> neighbor_rows{&allocator};
  Rows<Hit<T>> hit_rows{&allocator};
  Pairs pairs{&allocator};
};

/// Keeps the value of a `Result`, so that `Trial::call` can take its status.
template <class Value>
Status keep(const Result<Value>& result, Value& value) {
  if (result.ok()) value = result.value();
  return result.status();
}

}  // namespace ninecell::test
