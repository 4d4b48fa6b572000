// The floating-point environment belongs to the whole program, and any library in it may change it.

#include <gtest/gtest.h>
#include <pmmintrin.h>

#include <cstdint>
#include <vector>

#include "core/model/random.h"
#include "core/model/test_allocator.h"
#include "core/variants.h"
#include "ninecell/ninecell.h"
#include "ninecell/world.h"

namespace ninecell::test {
namespace {

enum class Space : std::uint8_t { kPlain, kPeriodic, kWrappingInX, kGeographic };

constexpr int kSide = 80;

constexpr unsigned kUsual = _MM_MASK_MASK;
constexpr unsigned kTrapping = kUsual & ~(_MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW);
/// What a program or library that was linked with -ffast-math sets as it loads.
constexpr unsigned kFlushing = kUsual | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON;

/// A number for each answer.
using Answers = std::vector<std::size_t>;

// Kernels read past the end of their scratch arrays, where anything may lie. This is a signalling
// NaN, and so is its lower half.
[[gnu::noinline]] void fill_stack_with_nans() {
  volatile std::uint64_t words[16'384];
  for (auto& word : words) word = 0x7ff4'0000'7fa0'0000;
}

/// Plays every kind of call on one index.
template <int D, class T>
class Session {
 public:
  Session(Structure structure, InstructionSet set, Space space) {
    Config<D, T> config{.geographic = space == Space::kGeographic};
    config.instruction_set = set;
    config.allocator = &allocator_;
    for (int axis = 0; axis < D; ++axis) {
      if (space == Space::kPeriodic || (space == Space::kWrappingInX && axis == 0))
        config.period[axis] = kSide;
    }
    near_ = config.geographic ? 400'000 : 4;
    index_ = make_index(structure, config).value();
  }

  void play(Id count) {
    std::vector<Point<D, T>> points(count);
    for (auto& point : points) point = random_.one_in(8) ? Point<D, T>{} : random_point();
    index_->assign(points).check();
    ask();
    for (Id id = 0; id < count; ++id) {
      index_->insert(count + id, random_point()).check();
      index_->move(id, random_point()).check();
      if (id % 3 == 0) index_->remove(id).check();
    }
    ask();
    for (Id id = 0; id < count; id += 3) {
      Box<D, T> box{points[id], points[id]};
      box.max.x += 2;
      answers_.push_back(index_->insert(id, box).ok());
    }
    ask();
  }

  [[nodiscard]] const Answers& answers() const { return answers_; }

 private:
  Point<D, T> random_point() {
    Point<D, T> point;
    for (int axis = 0; axis < D; ++axis) point[axis] = random_.unit<T>() * kSide;
    return point;
  }

  // Some spaces refuse some queries, and leave the output empty.
  template <class Output>
  void ask_for(Callback<Status(Output&)> query) {
    Output output(&allocator_);
    fill_stack_with_nans();
    answers_.push_back(query(output).ok());
    answers_.push_back(output.size());
  }

  void ask() {
    const Index<D, T>& index = *index_;
    const Point<D, T> at = random_point();
    const std::vector<Point<D, T>> places = {at, {}, random_point()};
    Point<D, T> along_x;
    along_x.x = 1;

    for (const T radius : {T{0}, near_}) {
      ask_for<Pairs>([&](auto& out) { return index.pairs(radius, out); });
      ask_for<Pairs>([&](auto& out) { return index.join(index, radius, out); });
      ask_for<Rows<Id>>([&](auto& out) { return index.neighbors(radius, out); });
    }
    const auto query = [&](Region<D, T> region) {
      ask_for<Buffer<Id>>([&](auto& out) { return index.query(region, out); });
    };
    for (const T radius : {T{0}, near_, kInfinity<T>}) query(Sphere<D, T>{at, radius});
    query(Box<D, T>{{}, at});
    query(Cone<D, T>{at, along_x, 30, 20});
    query(Frustum<D, T>{{{{along_x, -at.x}}}});
    ask_for<Buffer<Id>>([&](auto& out) { return index.candidates(at, 1, out); });
    for (const std::size_t k : {1, 5, 40}) {
      ask_for<Buffer<Neighbor<T>>>([&](auto& out) { return index.nearest(at, k, out); });
      ask_for<Rows<Neighbor<T>>>([&](auto& out) { return index.nearest(places, k, out); });
    }
    for (const Sweep<D, T>& sweep :
         {Sweep<D, T>(Ray<D, T>{at, along_x}), Sweep<D, T>(Sphere<D, T>{at, 2}, along_x, 20)}) {
      ask_for<Buffer<Hit<T>>>([&](auto& out) { return index.all_hits(sweep, out); });
    }
    for (Id id = 0; id < index.size(); ++id) interest_.watch(id, {.radius = near_}).check();
    interest_.update(index).check();
    answers_.push_back(interest_.enters().size());
  }

  TestAllocator allocator_;
  IndexPtr<D, T> index_;
  Interest<D, T> interest_{&allocator_};
  Random random_{1};
  T near_ = 0;
  Answers answers_;
};

template <int D, class T, class Check>
void for_each_session_in(std::initializer_list<Space> spaces, const Check& check) {
  for (const Space space : spaces) {
    for (const Structure structure : kStructures) {
      for (const InstructionSet set : instruction_sets()) {
        SCOPED_TRACE(testing::Message() << label_of(structure, set) << " in " << D << "D, space "
                                        << static_cast<int>(space));
        check([&] {
          Session<D, T> session(structure, set, space);
          for (const Id count : {0, 1, 2, 300}) session.play(count);
          return session.answers();
        });
      }
    }
  }
}

/// Sets this thread's control register for a scope.
class Environment {
 public:
  explicit Environment(unsigned control) { _mm_setcsr(control); }
  ~Environment() { _mm_setcsr(kUsual); }
};

void expect_usual_answers_with(unsigned control) {
  const auto check = [&](const auto& play) {
    const Answers usual = play();
    const Environment environment(control);
    const Answers found = play();
    EXPECT_EQ(_mm_getcsr() & ~_MM_EXCEPT_MASK, control);
    EXPECT_EQ(found, usual);
  };
  using enum Space;
  for_each_session_in<2, double>({kPlain, kPeriodic, kWrappingInX, kGeographic}, check);
  for_each_session_in<3, float>({kPlain, kPeriodic, kWrappingInX}, check);
}

// A trap that springs ends the program with SIGFPE.
TEST(Traps, NoneSprings) { expect_usual_answers_with(kTrapping); }

TEST(FlushedDenormals, ChangeNoAnswer) { expect_usual_answers_with(kFlushing); }

TEST(FlushedDenormals, TwoPlacesAtOneSpotAreAPair) {
  const Environment environment(kFlushing);
  const auto index = make_auto<2, double>({.geographic = true}).value();
  index->assign(std::vector<Point2d>{{0, 0}, {0, 0}, {1, 0}}).check();
  for (const double metres : {0.0, 1e-320, 1e-305, 1e-300, 1e-150, 1.0}) {
    EXPECT_EQ(index->count_pairs(metres).value(), 1) << metres;
  }
}

}  // namespace
}  // namespace ninecell::test
