// The pairs within one sparse table, with the roles turned round: a team of eight members stays in
// registers, and the few partners that are near the team pass one by one. Most steps find nothing,
// so each only notes its bits, and the ids are written afterwards for those that did.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Fixed, so that the order of pairs does not depend on the width of a vector.
constexpr std::uint32_t kTeam = 8;

template <int D, class T, bool kBoxes>
struct Team {
  static constexpr std::uint32_t kVectors = (kTeam + kLanes<T> - 1) / kLanes<T>;

  LaneBoxes<D, T, kBoxes> members[kVectors];
  Vec<T> limit;

  HWY_INLINE Team() {}  // as for LaneBoxes

  HWY_INLINE void load(const Columns<D, T>& columns, Slot first) {
    for (std::uint32_t i = 0; i < kVectors; ++i)
      members[i] = LaneBoxes<D, T, kBoxes>::load(columns, first + i * kLanes<T>);
  }

  [[nodiscard]] HWY_INLINE Bits near(const Columns<D, T>& columns, std::size_t partner) const {
    const auto other = LaneBoxes<D, T, kBoxes>::repeat(columns.box(partner));
    Bits bits = 0;
    for (std::uint32_t i = 0; i < kVectors; ++i) {
      bits |= bits_of(Tag<T>(), hn::Le(squared_distances(members[i], other), limit))
              << (i * kLanes<T>);
    }
    return bits;
  }
};

/// For each step: the partner, and its team's place in the group above the bits that it hit.
struct Steps {
  static constexpr std::size_t kRoom = kMaxMatchRows + 2 * kMaxLanes;

  Slot partners[kRoom];
  std::uint32_t tags[kRoom];

  /// Lists from step `count` the partners in `run` that touch `around`, and returns the new count.
  template <bool kBoxes, int D, class T>
  HWY_INLINE std::size_t list(const Columns<D, T>& columns, Run run, const BoxTest<D, T>& around,
                              std::size_t count) {
    constexpr std::uint32_t kStep = std::max(kLanes<T>, 8U);
    const IdTag<float> words;
    do {
      Bits near = 0;
      for (std::uint32_t i = 0; i < kStep; i += kLanes<T>) {
        near |= passes(around, LaneBoxes<D, T, kBoxes>::load(columns, run.begin + i)) << i;
      }
      near &= (Bits{1} << std::min(run.size(), kStep)) - 1;
      for (std::uint32_t i = 0; i < kStep; i += kLanes<float>) {
        const Bits part = near >> i & first_lanes<float>(kStep);
        store_chosen(words, hn::Add(hn::Iota(words, i), hn::Set(words, run.begin)), part,
                     partners + count);
        count += hwy::PopCount(part);
      }
      run.begin += kStep;
    } while (run.begin < run.end);
    return count;
  }

  /// Keeps the steps that hit something, and returns how many there are.
  HWY_INLINE std::size_t keep_hits(std::size_t count) {
    const IdTag<float> words;
    hn::StoreU(hn::Zero(words), words, tags + count);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; i += kLanes<float>) {
      const Bits hit = first_lanes<float>(kMaxLanes) & admitted<float>(tags + i, (1U << kTeam) - 1);
      store_chosen(words, hn::LoadU(words, partners + i), hit, partners + kept);
      store_chosen(words, hn::LoadU(words, tags + i), hit, tags + kept);
      kept += hwy::PopCount(hit);
    }
    return kept;
  }

  /// Writes a row for each step, naming the members of `group` that its partner hit.
  HWY_INLINE Id* write_rows(std::size_t count, const Id* ids, Slot group, Id* out,
                            Row<Id>* rows) const {
    const IdTag<float> words;
    for (std::size_t step = 0; step < count; ++step) {
      const Id* team = ids + group + (tags[step] >> kTeam);
      Id* const first = out;
      for (std::uint32_t i = 0; i < kTeam; i += kLanes<float>) {
        const Bits hits = (tags[step] & ((1U << kTeam) - 1)) >> i & first_lanes<float>(kTeam);
        store_chosen(words, hn::LoadU(words, team + i), hits, out);
        out += hwy::PopCount(hits);
      }
      rows[step] = Row<Id>(ids[partners[step]], first, static_cast<std::size_t>(out - first));
    }
    return out;
  }
};

/// `windows.most_partners` is at most `kMaxMatchRows`, and `room` holds eight times that.
template <bool kBoxes, int D, class T>
HWY_NOINLINE std::size_t match_teams(const CellMatch<D, T>& job, const Windows& windows, Slot& next,
                                     std::span<Id>& room, Row<Id>* rows) {
  const Columns<D, T> columns = *job.members;
  const Run group{next, job.group.end};
  Team<D, T, kBoxes> team;
  team.limit = hn::Set(Tag<T>(), job.limit);
  Steps steps;
  std::size_t count = 0;
  std::uint32_t place = 0;
  for (; place < group.size() && count + windows.most_partners <= kMaxMatchRows; place += kTeam) {
    const std::uint32_t size = std::min(group.size() - place, kTeam);
    const Slot first = group.begin + place;
    const BoxTest<D, T> around{
        inflate(bounds_of<kBoxes>(columns, {first, first + size}), job.reach)};
    team.load(columns, first);
    std::uint32_t from = windows.from[place];
    std::uint32_t to = windows.to[place];
    for (std::uint32_t i = 1; i < size; ++i, ++count) {
      from = std::min(from, windows.from[place + i]);
      to = std::max(to, windows.to[place + i]);
      steps.partners[count] = first + i;
      steps.tags[count] = place << kTeam | (team.near(columns, first + i) & ((1U << i) - 1));
    }
    std::size_t listed = count;
    for (const Slot* const* line = windows.lines; line != windows.lines_end; ++line) {
      const Slot end = (*line)[to];
      const Slot begin = std::min(std::max((*line)[from], first + size), end);
      listed = steps.list<kBoxes>(columns, {begin, end}, around, listed);
    }
    for (const Bits live = (1U << size) - 1; count < listed; ++count) {
      steps.tags[count] = place << kTeam | (team.near(columns, steps.partners[count]) & live);
    }
  }
  next = std::min(group.begin + place, group.end);

  count = steps.keep_hits(count);
  const Id* end = steps.write_rows(count, columns.ids, group.begin, room.data(), rows);
  room = room.subspan(static_cast<std::size_t>(end - room.data()));
  return count;
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
