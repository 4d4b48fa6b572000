#include <algorithm>
#include <type_traits>

#include "base/stamp.h"
#include "index/index_access.h"
#include "ninecell/saving.h"
#include "saving/body.h"
#include "saving/files.h"
#include "saving/little_endian.h"

namespace ninecell {
namespace detail {
namespace {

/// Appends a layer's items by ascending id, in room that is reserved.
template <int D, class T>
SavedLayer gather_layer(const Index<D, T>& index, Structure structure, Buffer<Item<D, T>>& items) {
  SavedLayer layer{static_cast<std::uint32_t>(index.size()), structure};
  index.for_each([&](const Item<D, T>& item) {
    layer.has_boxes |= item.box.min != item.box.max;
    layer.has_radii |= item.radius != 0;
    return items.push_back(item);
  });
  std::ranges::sort(items.end() - layer.items, items.end(), {}, &Item<D, T>::id);
  return layer;
}

}  // namespace
}  // namespace detail

template <int D, class T>
Status save(const Index<D, T>& index, Buffer<std::byte>& bytes) {
  detail::Settings<D, T> settings = detail::IndexAccess::settings(index);
  detail::SavedHeader header{{D, std::is_same_v<T, double>, settings.scenery.has_value()}};
  Buffer<Item<D, T>> items(bytes.allocator());
  if (!items.reserve(index.size())) return detail::kOutOfMemory;
  if (settings.scenery) {
    const auto& layers = static_cast<const Layers<D, T>&>(index);
    header.layers[0] = detail::gather_layer(layers.movers(), settings.structure, items);
    header.layers[1] = detail::gather_layer(layers.scenery(), *settings.scenery, items);
  } else {
    header.layers[0] = detail::gather_layer(index, settings.structure, items);
  }

  if (!bytes.resize(header.total_bytes())) return detail::kOutOfMemory;
  detail::write_header(header, bytes);
  const std::span<std::byte> body = std::span(bytes).subspan(detail::kHeaderBytes);
  detail::ByteWriter write(body);
  detail::transfer_config(write, settings.config);
  Item<D, T>* item = items.data();
  for (const detail::SavedLayer& layer : header.layers) {
    for (std::size_t row = 0; row < layer.items; ++row)
      detail::transfer_item(write, layer, *item++);
  }
  detail::seal(body);
  return {};
}

template <int D, class T>
Status save(const Index<D, T>& index, const std::filesystem::path& path) {
  Buffer<std::byte> bytes;
  const Status status = save(index, bytes);
  return status ? detail::replace_file(path, bytes) : status;
}

#define NINECELL_STAMP(D, T)                                    \
  template Status save(const Index<D, T>&, Buffer<std::byte>&); \
  template Status save(const Index<D, T>&, const std::filesystem::path&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
