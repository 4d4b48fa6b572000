#include "ninecell/saving.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <new>
#include <string>
#include <system_error>

#include "index.h"

using namespace ninecell;
using namespace ninecell::c;

namespace {

/// Calls `function` with a path that was given in UTF-8.
template <class Function>
Status with_path(const char* name, const Function& function) {
  if (name == nullptr) return kNull;
  try {
    return function(std::filesystem::path(std::u8string(name, name + std::strlen(name))));
  } catch (const std::bad_alloc&) {
    return kNoMemory;
  } catch (const std::system_error&) {
    return {Code::kInvalidArgument, "the path is not UTF-8"};
  }
}

/// `source` is bytes or a path.
template <class Source>
Status load_into(ninecell_index& handle, const Source& source) {
  const Result<SavedKind> kind = saved_kind(source);
  if (!kind.ok()) return kind.status();
  const bool flat = kind.value().dimensions == 2;
  const ninecell_format in_floats = flat ? NINECELL_FLOAT2 : NINECELL_FLOAT3;
  const ninecell_format in_doubles = flat ? NINECELL_DOUBLE2 : NINECELL_DOUBLE3;
  return with_format(kind.value().is_double ? in_doubles : in_floats,
                     [&]<int D, class T>(Space<D, T>) {
                       return adopt(load<D, T>(source, handle.allocator->get()), handle);
                     });
}

}  // namespace

ninecell_status ninecell_save(const ninecell_index* index, void* bytes, size_t capacity,
                              size_t* size) {
  if (!Output(static_cast<std::byte*>(bytes), capacity, size).usable()) return to_c(kNull);
  return with_index(index, [&](const auto& core, auto) {
    Buffer<std::byte> saved(index->allocator->get());
    if (const Status status = save(core, saved); !status) return status;
    *size = saved.size();
    if (saved.size() > capacity) return kTooSmall;
    std::copy(saved.begin(), saved.end(), static_cast<std::byte*>(bytes));
    return Status();
  });
}

ninecell_status ninecell_save_file(const ninecell_index* index, const char* path) {
  return with_index(index, [&](const auto& core, auto) {
    return with_path(path, [&](const std::filesystem::path& file) { return save(core, file); });
  });
}

ninecell_status ninecell_load(const void* bytes, size_t size, const ninecell_allocator* allocator,
                              ninecell_index** index) {
  return make_handle(allocator, index, [&](ninecell_index& handle) {
    if (bytes == nullptr && size > 0) return kNull;
    return load_into(handle, std::span(static_cast<const std::byte*>(bytes), size));
  });
}

ninecell_status ninecell_load_file(const char* path, const ninecell_allocator* allocator,
                                   ninecell_index** index) {
  return make_handle(allocator, index, [&](ninecell_index& handle) {
    return with_path(path,
                     [&](const std::filesystem::path& file) { return load_into(handle, file); });
  });
}
