// The three things to do with the pairs that `Index::find_pairs` finds: store, visit or count.

#include <algorithm>
#include <array>
#include <atomic>

#include "base/errors.h"
#include "base/stamp.h"
#include "base/tasks.h"
#include "index/sieve.h"
#include "query/pair_order.h"
#include "query/workspace_state.h"

namespace ninecell {
namespace {

using detail::PairBatch;
using detail::PairSink;
using Find = Callback<Status(PairSink&)>;

class PairStore final : public PairSink {
 public:
  PairStore(Pairs& found, bool one_index)
      : result_(found), pairs_(detail::ResultAccess::elements(found)), one_index_(one_index) {}

  Status run(Find find, bool sorted, Executor* executor) {
    pairs_.clear();
    Status status = find(*this);
    if (status && (failed_ || !gather())) status = detail::kOutOfMemory;
    if (status && sorted && !detail::must_stop(executor) && !sort()) status = detail::kOutOfMemory;
    if (!status) pairs_.clear();
    return status;
  }

  bool open(std::size_t tasks) override {
    if (tasks == 1) return true;
    detail::WorkspaceState* workspace = detail::ResultAccess::workspace(result_);
    if (workspace == nullptr || !workspace->open_tasks(tasks - 1)) return false;
    later_tasks_ = workspace->tasks.first(tasks - 1);
    for (detail::TaskMemory& task : later_tasks_) task.scratch<Pair>().clear();
    return true;
  }

  bool take(std::size_t task, const PairBatch& batch) override {
    Buffer<Pair>& pairs = task == 0 ? pairs_ : later_tasks_[task - 1].scratch<Pair>();
    if (!pairs.reserve(pairs.size() + batch.count + PairBatch::kSpare)) {
      failed_ = true;
      return false;
    }
    batch.write(pairs.end(), one_index_);
    pairs.set_size(pairs.size() + batch.count);
    return true;
  }

 private:
  bool sort() {
    detail::WorkspaceState* workspace = detail::ResultAccess::workspace(result_);
    return workspace != nullptr && workspace->open_tasks(1) &&
           detail::sort_pairs(pairs_, workspace->tasks[0].scratch<Id>());
  }

  bool gather() {
    std::size_t count = pairs_.size();
    for (detail::TaskMemory& task : later_tasks_) count += task.scratch<Pair>().size();
    return pairs_.reserve(count) &&
           std::all_of(later_tasks_.begin(), later_tasks_.end(),
                       [&](auto& task) { return pairs_.append(task.template scratch<Pair>()); });
  }

  Pairs& result_;
  Buffer<Pair>& pairs_;
  std::span<detail::TaskMemory> later_tasks_;
  bool one_index_;
  std::atomic<bool> failed_ = false;
};

class PairStream final : public PairSink {
 public:
  PairStream(Visitor<Pair> visitor, bool one_index) : visitor_(visitor), one_index_(one_index) {}

  bool open(std::size_t /*tasks*/) override { return true; }

  bool take(std::size_t /*task*/, const PairBatch& batch) override {
    batch.write(pairs_.data(), one_index_);
    return std::all_of(pairs_.data(), pairs_.data() + batch.count, visitor_);
  }

 private:
  Visitor<Pair> visitor_;
  bool one_index_;
  std::array<Pair, PairBatch::kMaxCount + PairBatch::kSpare> pairs_;
};

class PairCount final : public PairSink {
 public:
  Result<std::uint64_t> run(Find find) {
    if (Status status = find(*this); !status) return status;
    return total_.load();
  }

  bool open(std::size_t /*tasks*/) override { return true; }
  [[nodiscard]] bool only_counts() const override { return true; }

  bool take(std::size_t /*task*/, const PairBatch& batch) override {
    total_ += batch.count;
    return true;
  }

 private:
  std::atomic<std::uint64_t> total_ = 0;
};

template <class Options>
Options on_this_thread(Options options) {
  options.executor = nullptr;
  return options;
}

}  // namespace

template <int D, class T>
Status Index<D, T>::neighbors(T radius, Rows<Id>& lists, const PairOptions& options) const {
  const Status status = find_neighbors(radius, lists, options);
  if (!detail::names_ids(options)) return status;
  Buffer<Row<Id>>& rows = detail::ResultAccess::elements(lists);
  rows.set_size(detail::sieve(rows.data(), rows.size(),
                              [&](const Row<Id>& row) { return row.subject() != options.ignore; }));
  detail::sieve_rows(lists, [&](Id subject, Id id) {
    return id != options.ignore && detail::is_wanted_id(options, subject, id);
  });
  return status;
}

template <int D, class T>
Status Index<D, T>::pairs(T radius, Pairs& found, const PairOptions& options) const {
  const auto find = [&](PairSink& sink) {
    return detail::find_wanted_pairs(*this, nullptr, radius, sink, options);
  };
  return PairStore(found, true).run(find, options.sorted, options.executor);
}

template <int D, class T>
Status Index<D, T>::pairs(T radius, Visitor<Pair> visitor, const PairOptions& options) const {
  PairStream stream(visitor, true);
  return detail::find_wanted_pairs(*this, nullptr, radius, stream, on_this_thread(options));
}

template <int D, class T>
Result<std::uint64_t> Index<D, T>::count_pairs(T radius, const PairOptions& options) const {
  return PairCount().run([&](PairSink& sink) {
    return detail::find_wanted_pairs(*this, nullptr, radius, sink, options);
  });
}

template <int D, class T>
Status Index<D, T>::join(const Index& other, T radius, Pairs& found,
                         const PairOptions& options) const {
  const auto find = [&](PairSink& sink) {
    return detail::find_wanted_pairs(*this, &other, radius, sink, options);
  };
  return PairStore(found, false).run(find, options.sorted, options.executor);
}

template <int D, class T>
Status Index<D, T>::join(const Index& other, T radius, Visitor<Pair> visitor,
                         const PairOptions& options) const {
  PairStream stream(visitor, false);
  return detail::find_wanted_pairs(*this, &other, radius, stream, on_this_thread(options));
}

template <int D, class T>
Result<std::uint64_t> Index<D, T>::count_join(const Index& other, T radius,
                                              const PairOptions& options) const {
  return PairCount().run([&](PairSink& sink) {
    return detail::find_wanted_pairs(*this, &other, radius, sink, options);
  });
}

#define NINECELL_STAMP(D, T)                                                                   \
  template Status Index<D, T>::neighbors(T, Rows<Id>&, const PairOptions&) const;              \
  template Status Index<D, T>::pairs(T, Pairs&, const PairOptions&) const;                     \
  template Status Index<D, T>::pairs(T, Visitor<Pair>, const PairOptions&) const;              \
  template Result<std::uint64_t> Index<D, T>::count_pairs(T, const PairOptions&) const;        \
  template Status Index<D, T>::join(const Index&, T, Pairs&, const PairOptions&) const;        \
  template Status Index<D, T>::join(const Index&, T, Visitor<Pair>, const PairOptions&) const; \
  template Result<std::uint64_t> Index<D, T>::count_join(const Index&, T, const PairOptions&) const;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
