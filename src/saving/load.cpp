#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include "base/stamp.h"
#include "index/index_access.h"
#include "ninecell/saving.h"
#include "saving/body.h"
#include "saving/files.h"
#include "saving/little_endian.h"

namespace ninecell {
namespace detail {
namespace {

/// Opens the file, and reads no further than the header.
Result<SavedHeader> open_saved(const std::filesystem::path& path, InputFile& file) {
  if (const Status status = file.open(path); !status) return status;
  std::array<std::byte, kHeaderBytes> room{};
  const std::span start(room.data(), std::min<std::uint64_t>(room.size(), file.size()));
  if (const Status status = file.read(start); !status) return status;
  return read_header(start);
}

Result<SavedKind> kind_in(const Result<SavedHeader>& header) {
  if (!header.ok()) return header.status();
  return header.value().kind;
}

/// All that can be checked before anything is allocated or the body is read.
template <int D, class T>
Status check_loadable(const Result<SavedHeader>& header, std::uint64_t length) {
  if (!header.ok()) return header.status();
  const SavedKind kind = header.value().kind;
  if (kind.dimensions != D) {
    return {Code::kUnsupported,
            D == 2 ? "the saved index is 3D, not 2D" : "the saved index is 2D, not 3D"};
  }
  if (kind.is_double != std::is_same_v<T, double>) {
    return {Code::kUnsupported, kind.is_double ? "the saved index holds doubles, not floats"
                                               : "the saved index holds floats, not doubles"};
  }
  return header.value().check_length(length);
}

/// No index could have saved what an index refuses, so the fault is the input's.
Status blame_input(Status status) {
  const bool is_ours = status.code() == Code::kOutOfMemory || status.code() == Code::kUnsupported;
  return status || is_ours ? status : invalid(status.reason());
}

/// Reads a layer's items, and gives them to `assign`.
template <int D, class T>
Status load_layer(ByteReader& read, const SavedLayer& layer, Allocator* allocator,
                  Callback<Status(const Shapes<D, T>&, const BulkOptions&)> assign) {
  if (layer.items == 0) return {};
  Buffer<Item<D, T>> items(allocator);
  if (!items.resize(layer.items)) return kOutOfMemory;
  for (Item<D, T>& item : items) transfer_item(read, layer, item);
  if (!std::ranges::is_sorted(items, {}, &Item<D, T>::id)) {
    return invalid("the saved items are not in order of id");
  }

  const auto column = [&]<class Field>(const Field& first) {
    return Strided<Field>(&first, items.size(), sizeof(Item<D, T>));
  };
  const Item<D, T>& first = items[0];
  Shapes<D, T> shapes(column(first.box.min));
  if (layer.has_boxes) shapes = {column(first.box.min), column(first.box.max)};
  if (layer.has_radii) shapes = shapes.with_radii(column(first.radius));
  return blame_input(assign(shapes, {.ids = column(first.id), .masks = column(first.mask)}));
}

template <int D, class T>
Result<std::unique_ptr<Layers<D, T>>> as_layers(Result<IndexPtr<D, T>> index) {
  if (!index.ok()) return index.status();
  if (composition_of(*index.value()) != Composition::kLayers) {
    return Status(Code::kUnsupported, "the saved index has no layers");
  }
  return std::unique_ptr<Layers<D, T>>(
      static_cast<Layers<D, T>*>(std::move(index).value().release()));
}

}  // namespace
}  // namespace detail

Result<SavedKind> saved_kind(std::span<const std::byte> bytes) {
  return detail::kind_in(detail::read_header(bytes));
}

Result<SavedKind> saved_kind(const std::filesystem::path& path) {
  detail::InputFile file;
  return detail::kind_in(detail::open_saved(path, file));
}

template <int D, class T>
Result<IndexPtr<D, T>> load(std::span<const std::byte> bytes, Allocator* allocator) {
  const Result<detail::SavedHeader> header = detail::read_header(bytes);
  if (const Status status = detail::check_loadable<D, T>(header, bytes.size()); !status) {
    return status;
  }
  const std::span<const std::byte> body = bytes.subspan(detail::kHeaderBytes);
  if (!detail::is_sealed(body)) return detail::kDamaged;

  const auto& [movers, scenery] = header.value().layers;
  detail::Settings<D, T> settings{movers.structure, {.allocator = allocator}};
  if (header.value().kind.has_layers) settings.scenery = scenery.structure;
  detail::ByteReader read(body);
  if (!detail::transfer_config(read, settings.config)) return detail::kMalformed;
  Result<IndexPtr<D, T>> made = detail::make_like(settings);
  if (!made.ok()) return detail::blame_input(made.status());

  Index<D, T>& index = *made.value();
  const auto assign = [&](const Shapes<D, T>& shapes, const BulkOptions& options) {
    return index.assign(shapes, options);
  };
  const auto assign_scenery = [&](const Shapes<D, T>& shapes, const BulkOptions& options) {
    return static_cast<Layers<D, T>&>(index).assign_scenery(shapes, options);
  };
  Status status = detail::load_layer<D, T>(read, movers, allocator, assign);
  if (status) status = detail::load_layer<D, T>(read, scenery, allocator, assign_scenery);
  if (!status) return status;
  return made;
}

template <int D, class T>
Result<IndexPtr<D, T>> load(const std::filesystem::path& path, Allocator* allocator) {
  detail::InputFile file;
  const Result<detail::SavedHeader> header = detail::open_saved(path, file);
  if (const Status status = detail::check_loadable<D, T>(header, file.size()); !status) {
    return status;
  }
  Buffer<std::byte> bytes(allocator);
  if (!bytes.resize(file.size())) return detail::kOutOfMemory;
  if (const Status status = file.read(bytes); !status) return status;
  return load<D, T>(bytes, allocator);
}

template <int D, class T>
Result<std::unique_ptr<Layers<D, T>>> load_layers(std::span<const std::byte> bytes,
                                                  Allocator* allocator) {
  return detail::as_layers(load<D, T>(bytes, allocator));
}

template <int D, class T>
Result<std::unique_ptr<Layers<D, T>>> load_layers(const std::filesystem::path& path,
                                                  Allocator* allocator) {
  return detail::as_layers(load<D, T>(path, allocator));
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP_SOURCE(D, T, Source)                       \
  template Result<IndexPtr<D, T>> load<D, T>(Source, Allocator*); \
  template Result<std::unique_ptr<Layers<D, T>>> load_layers<D, T>(Source, Allocator*);
#define NINECELL_STAMP(D, T)                              \
  NINECELL_STAMP_SOURCE(D, T, std::span<const std::byte>) \
  NINECELL_STAMP_SOURCE(D, T, const std::filesystem::path&)
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP
#undef NINECELL_STAMP_SOURCE

}  // namespace ninecell
