// Which stretches of a table of cells a group of items must look at.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Writes the column of cells that each x is in, counted from column `first`.
template <int D, class T>
HWY_INLINE void store_cells(const CellTable<D, T>& table, Vec<T> xs, std::int32_t first,
                            std::uint32_t* out) {
  const Tag<T> lanes;
  const hn::Rebind<std::int32_t, Tag<T>> integers;
  const Vec<T> least = hn::Set(lanes, table.limits.min.x);
  Vec<T> place =
      hn::Div(hn::Sub(xs, hn::Set(lanes, table.origin.x)), hn::Set(lanes, table.cell_size));
  place =
      hn::IfThenElse(hn::Gt(place, least), place, least);  // junk past the last member may be NaN
  place = hn::Floor(hn::Min(place, hn::Set(lanes, table.limits.max.x)));
  auto cells = hn::Zero(integers);
  if constexpr (sizeof(T) == sizeof(std::int32_t)) {
    cells = hn::ConvertTo(integers, place);
  } else {
    cells = hn::DemoteTo(integers, place);
  }
  cells = hn::Sub(hn::ShiftRightSame(cells, table.shift), hn::Set(integers, first));
  hn::StoreU(hn::BitCast(IdTag<T>(), cells), IdTag<T>(), out);
}

/// Where a group must look: the same rows of cells for all, and its own stretch of them for each.
struct Windows {
  static constexpr int kMaxLines = 48;

  const Slot* lines[kMaxLines];
  const Slot* const* lines_end;
  std::uint32_t from[kMaxGroup + kMaxLanes];  // indexes into each line
  std::uint32_t to[kMaxGroup + kMaxLanes];
  std::size_t most_partners;
  std::size_t width;  // of each line, in cells

  /// Whether there are `count` lines, and the group lies in the middle one.
  [[nodiscard]] HWY_INLINE bool surround(Run group, std::size_t count) const {
    return lines_end == lines + count && lines[count / 2][0] <= group.begin &&
           group.end <= lines[count / 2][width];
  }

  /// False if there are too many rows. `onward` leaves out those before the group's own.
  template <int D, class T>
  HWY_INLINE bool find(const CellMatch<D, T>& job, Run group, bool onward) {
    const Tag<T> lanes;
    const Columns<D, T>& members = *job.members;
    const CellTable<D, T>& table = *job.table;
    const Box<D, T> own = bounds_of(members, group);
    const Box<D, T> near = inflate(inflate(own, job.reach), table.reach);
    std::int32_t min[3] = {};
    std::int32_t max[3] = {};
    for (int axis = 0; axis < D; ++axis) {
      const T middle = midpoint(members.min[axis][group.begin], members.max[axis][group.begin]);
      min[axis] = table.cell_along(axis, onward && axis == D - 1 ? middle : near.min[axis]);
      max[axis] = table.cell_along(axis, near.max[axis]);
    }
    if ((std::int64_t{max[1]} - min[1] + 1) * (std::int64_t{max[2]} - min[2] + 1) > kMaxLines)
      return false;

    const Slot** line = lines;
    most_partners = 0;
    width = static_cast<std::size_t>(max[0] - min[0]) + 1;
    for (std::int32_t z = min[2]; z <= max[2]; ++z) {
      for (std::int32_t y = min[1]; y <= max[1]; ++y) {
        *line = table.line(min[0], y, z);
        const Slot end = (*line)[width];
        most_partners += end - **line;
        line += onward && end <= group.begin ? 0 : 1;
      }
    }
    lines_end = line;

    const Vec<T> reach = hn::Set(lanes, job.reach);
    const Vec<T> wider = hn::Set(lanes, table.reach.x);
    for (std::uint32_t i = 0; i < group.size(); i += kLanes<T>) {
      const auto items = LaneBoxes<D, T, true>::load(members, group.begin + i);
      store_cells(table, hn::Sub(hn::Sub(items.min[0], reach), wider), min[0], from + i);
      store_cells(table, hn::Add(hn::Add(items.max[0], reach), wider), min[0] - 1, to + i);
    }
    return true;
  }
};

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
