#include <fmt/format.h>

#include <set>
#include <utility>

#include "draw/explain/story.h"
#include "draw/scene/words.h"

namespace ninecell::draw {
namespace {

constexpr std::size_t kMostSingleInserts = 12;
constexpr std::size_t kMostCellsInAView = 1200;
constexpr std::size_t kMostSplitsShown = 200;

/// What the index reported since the last step.
template <int D>
struct UpdateLog : Observer<D, double> {
  Box<D, double> home;
  std::array<Box<D, double>, kMostSplitsShown> first_splits;
  std::size_t splits = 0;

  void placed(Id /*id*/, const Box<D, double>& cell) override { home = cell; }
  void split(const Box<D, double>& node) override {
    if (splits < first_splits.size()) first_splits[splits] = node;
    ++splits;
  }
};

/// The item counts at which steps end: a few single inserts, then ever larger groups.
std::set<std::size_t> planned_stops(std::size_t items) {
  std::set<std::size_t> stops{items};
  const std::size_t singles = items <= kMostSingleInserts ? items : 2;
  for (std::size_t count = 1; count <= singles; ++count) stops.insert(count);
  const double growth = std::max(2.0, std::pow(static_cast<double>(items), 1.0 / 7));
  for (auto count = static_cast<std::size_t>(items / growth); count > singles + 2;
       count = static_cast<std::size_t>(count / growth)) {
    stops.insert(count);
  }
  return stops;
}

template <int D>
class InsertionTeller {
 public:
  InsertionTeller(const Lesson<D>& lesson, const Config<D, double>& config, const Views& views,
                  Tab& tab)
      : lesson_(lesson), config_(config), views_(views), project_(D, lesson.along), tab_(tab) {}

  /// The index reports to this teller, which must outlive it.
  Result<IndexPtr<D, double>> run() {
    std::set<std::size_t> stops = planned_stops(lesson_.items.size());
    // The first splits deserve steps of their own, and only a dry run can say when they come.
    if (tab_.structure == Structure::kTree || tab_.structure == Structure::kHybrid) {
      int wanted = 2;
      const auto dry = insert_all([&](const Index<D, double>& index) {
        if (std::exchange(log_.splits, 0) == 0) return true;
        stops.insert({index.size() - 1, index.size()});
        return --wanted > 0;
      });
      if (!dry.ok()) return dry.status();
    }
    return insert_all([&](const Index<D, double>& index) {
      if (index.empty() || stops.contains(index.size())) add_steps(index);
      return true;
    });
  }

 private:
  /// Calls `go_on` with the empty index, and after each insert.
  template <class GoOn>
  Result<IndexPtr<D, double>> insert_all(GoOn go_on) {
    config_.observer = &log_;
    Result<IndexPtr<D, double>> index = make_index(tab_.structure, config_);
    for (Id id = 0; index.ok() && go_on(*index.value()) && id < lesson_.items.size(); ++id) {
      const Status status = index.value()->insert(id, lesson_.items[id]);
      if (!status.ok()) return status;
    }
    return index;
  }

  [[nodiscard]] std::vector<FlatCell> snapshot(const Index<D, double>& index) const {
    const std::vector<FlatCell> all = flat_cells(index, project_);
    const auto visible_in = [&](const Box2d& view) {
      return largest_cells(all, view, longest_side(view) / 300, kMostCellsInAView);
    };
    std::vector<FlatCell> cells = visible_in(views_.whole);
    if (!views_.close) return cells;
    const double smallest = cells.empty() ? kInfinity<double> : longest_side(cells.back().bounds);
    for (const FlatCell& cell : visible_in(with_aspect(*views_.close, 1, 1))) {
      if (longest_side(cell.bounds) < smallest) cells.push_back(cell);
    }
    return cells;
  }

  void add_steps(const Index<D, double>& index) {
    Step step{.items = index.size(), .cells = snapshot(index)};
    for (std::size_t i = 0; i < std::min(log_.splits, kMostSplitsShown); ++i) {
      step.split.push_back(project_(log_.first_splits[i]));
    }
    const std::size_t added = index.empty() ? 0 : index.size() - tab_.steps.back().items;
    if (added == 0) {
      step.caption = caption_for_nothing();
    } else if (added > 1) {
      step.caption = caption_for_group(added, index.stats().fullest_cell);
    } else if (log_.splits == 0) {
      step.placed = {project_(log_.home)};
      step.caption = caption_for_one(index);
    } else {
      add_overflow_step(step);
      step.caption = caption_for_split();
    }
    tab_.steps.push_back(std::move(step));
    log_.splits = 0;
  }

  /// The moment between an insert and the split it causes: the new item among the old cells.
  void add_overflow_step(const Step& after) {
    Step step{.items = after.items, .cells = tab_.steps.back().cells, .placed = {after.split[0]}};
    for (FlatCell& cell : *step.cells) cell.items += cell.bounds == after.split[0] ? 1 : 0;
    step.caption = fmt::format("{} lands in a {} that is already full.", name(after.items - 1),
                               splits_a_cell() ? "cell" : "leaf");
    tab_.steps.push_back(std::move(step));
  }

  [[nodiscard]] std::string name(std::size_t id) const {
    return name_in_caption(lesson_.label(static_cast<Id>(id)));
  }

  [[nodiscard]] bool splits_a_cell() const {
    return tab_.structure == Structure::kHybrid &&
           longest_side(project_(log_.first_splits[0])) > 0.75 * tab_.cell_size;
  }

  [[nodiscard]] std::string caption_for_nothing() const {
    if (tab_.structure == Structure::kTree) {
      return fmt::format("The tree starts as one leaf. A leaf splits when it holds more than {}.",
                         counted(config_.tree.leaf_capacity, "item"));
    }
    if (tab_.structure == Structure::kHybrid) {
      return fmt::format("Cells are {:.4g} wide. One that holds more than {} grows a tree.",
                         tab_.cell_size, counted(config_.crowd_threshold, "item"));
    }
    return fmt::format("Cells are {:.4g} wide. {}", tab_.cell_size,
                       tab_.structure == Structure::kGrid
                           ? "Every one of them exists from the start."
                           : "None exists until an item needs it.");
  }

  [[nodiscard]] std::string caption_for_one(const Index<D, double>& index) const {
    const auto id = static_cast<Id>(index.size() - 1);
    Cell<D, double> home;
    index.for_each_cell([&](const Cell<D, double>& cell) {
      home = cell;
      return std::ranges::find(cell.items, id) == cell.items.end();
    });
    if (!home.is_leaf) {
      return name(id) + " fits wholly in no child, so it stays in their parent.";
    }
    if (home.depth < 0)
      return name(id) + " is too large for these cells, so it gets a coarser one.";
    if (tab_.structure == Structure::kHash && home.items.size() == 1) {
      return name(id) + " is the first in its cell, so the cell is added to the table.";
    }
    const bool in_tree = tab_.structure == Structure::kTree || home.depth > 0;
    return fmt::format(
        "{} goes into the {} {}, which now holds {}.", name(id), in_tree ? "leaf" : "cell",
        lesson_.items.are_boxes() ? "at its centre" : "around it", home.items.size());
  }

  [[nodiscard]] std::string caption_for_split() const {
    const std::string first = splits_a_cell()
                                  ? "The crowded cell grows a tree"
                                  : fmt::format("The leaf splits in {}", D == 2 ? "four" : "eight");
    if (log_.splits > 1) {
      return fmt::format("{}, and it takes {} more to spread the items out.", first,
                         counted(log_.splits - 1, "split"));
    }
    return first + (lesson_.items.are_boxes() ? ", and the boxes that fit a child move down."
                                              : ", and its items move down into the children.");
  }

  [[nodiscard]] std::string caption_for_group(std::size_t added, std::size_t fullest) const {
    return fmt::format("{} more items go in{}. The fullest {} holds {}.", with_commas(added),
                       log_.splits == 0 ? "" : ", causing " + counted(log_.splits, "split"),
                       tab_.structure == Structure::kTree ? "node" : "cell", with_commas(fullest));
  }

  const Lesson<D>& lesson_;
  Config<D, double> config_;
  const Views& views_;
  Projection project_;
  Tab& tab_;
  UpdateLog<D> log_;
};

}  // namespace

template <int D>
Status tell_insertion(const Lesson<D>& lesson, const Config<D, double>& config, const Views& views,
                      Tab& tab, const WithIndex<D>& then) {
  InsertionTeller<D> teller(lesson, config, views, tab);
  const Result<IndexPtr<D, double>> index = teller.run();
  return index.ok() ? then(*index.value()) : index.status();
}

template Status tell_insertion(const Lesson<2>&, const Config<2, double>&, const Views&, Tab&,
                               const WithIndex<2>&);
template Status tell_insertion(const Lesson<3>&, const Config<3, double>&, const Views&, Tab&,
                               const WithIndex<3>&);

}  // namespace ninecell::draw
