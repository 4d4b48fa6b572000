// Exact copies, checksums, saving and loading.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/tuple.h>

#include <filesystem>
#include <span>

#include "index/index_access.h"
#include "ninecell/saving.h"
#include "shared_index.h"

namespace ninecell::python {
namespace {

SharedIndex* clone(const SharedIndex& self) {
  return self.read([](const auto& index) { return new SharedIndex(unwrap(index.clone())); });
}

nb::bytes to_bytes(const SharedIndex& self) {
  Buffer<std::byte> bytes;
  self.read([&](const auto& index) { check(save(index, bytes)); });
  return nb::bytes(bytes.data(), bytes.size());
}

template <class Source>
SharedIndex* load_any(const Source& source) {
  const ReleasedGil released;
  const auto load_as = [&]<int D, class T>(Point<D, T> /*format*/) {
    return new SharedIndex(unwrap(load<D, T>(source, CachingAllocator::shared())));
  };
  const SavedKind kind = unwrap(saved_kind(source));
  if (kind.dimensions == 2) return kind.is_double ? load_as(Point2d()) : load_as(Point2f());
  return kind.is_double ? load_as(Point3d()) : load_as(Point3f());
}

SharedIndex* from_bytes(const nb::bytes& bytes) {
  return load_any(std::span(static_cast<const std::byte*>(bytes.data()), bytes.size()));
}

/// The dimensions, whether it is in floats, whether it is geographic, and the structure.
std::tuple<int, bool, bool, const char*> describe(const SharedIndex& self) {
  return self.read([]<int D, class T>(const Index<D, T>& index) {
    const auto settings = detail::IndexAccess::settings(index);
    return std::tuple(D, std::is_same_v<T, float>, settings.config.geographic,
                      name_of(settings.structure));
  });
}

}  // namespace

void bind_copies(IndexClass& index) {
  const auto checksum = [](const SharedIndex& self) {
    return self.read([](const auto& core) { return core.checksum(); });
  };
  const auto to_file = [](const SharedIndex& self, const std::filesystem::path& path) {
    self.read([&](const auto& core) { check(save(core, path)); });
  };
  index.def("clone", clone)
      .def("copy_from", &SharedIndex::copy_from)
      .def("checksum", checksum)
      .def("describe", describe)
      .def("to_bytes", to_bytes)
      .def("to_file", to_file)
      .def_static("from_bytes", from_bytes)
      .def_static("from_file", load_any<std::filesystem::path>);
}

}  // namespace ninecell::python
