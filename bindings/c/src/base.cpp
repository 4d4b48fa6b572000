#include <new>
#include <span>

#include "adapters.h"
#include "shapes.h"
#include "support/thread_pool.h"

using namespace ninecell;
using namespace ninecell::c;

namespace {

struct Pool {
  explicit Pool(std::size_t count) : threads(count) {}

  static void run(void* context, std::size_t count, ninecell_task task, void* job) {
    static_cast<Pool*>(context)->threads.parallel_for(count, [&](std::size_t i) { task(job, i); });
  }

  bindings::ThreadPool threads;
  ninecell_executor executor{threads.concurrency(), run, this};
};

}  // namespace

const char* ninecell_version() { return NINECELL_C_VERSION; }

void ninecell_options_init(ninecell_options* options, size_t struct_size) {
  init_prefix(kDefaultOptions, options, struct_size);
}

ninecell_status ninecell_pool_create(size_t threads, ninecell_executor** pool) {
  if (pool == nullptr) return to_c(kNull);
  auto* made = new (std::nothrow) Pool(threads);
  *pool = made != nullptr ? &made->executor : nullptr;
  return to_c(made != nullptr ? Status() : kNoMemory);
}

void ninecell_pool_destroy(ninecell_executor* pool) {
  if (pool != nullptr) delete static_cast<Pool*>(pool->context);
}

ninecell_status ninecell_frustum_from_matrix(const double matrix[16], bool zero_to_one,
                                             ninecell_frustum* frustum) {
  if (matrix == nullptr || frustum == nullptr) return to_c(kNull);
  const auto depth = zero_to_one ? ClipDepth::kZeroToOne : ClipDepth::kMinusOneToOne;
  const auto planes = Frustum3d::from_matrix(std::span<const double, 16>(matrix, 16), depth).planes;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    frustum->planes[i] = {to_c(planes[i].normal), planes[i].offset};
  }
  return to_c(Status());
}
