#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

#include "ninecell/layers.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

// An index as bytes or as a file, in one format for all languages and machines. It holds the
// settings and the items, never the layout: a loaded index gives the same answers, and two loads of
// one file also give them in the same order. `docs/saved-indexes.md` describes the format.
//
// Damaged or cut input fails with `kInvalidArgument`, and a newer format with `kUnsupported`.

namespace ninecell {

/// What kind of index was saved.
struct SavedKind {
  int dimensions = 0;
  bool is_double = false;
  bool has_layers = false;
};

/// Replaces what `bytes` held. The same settings and items always give the same bytes.
template <int D, class T>
NINECELL_API Status save(const Index<D, T>& index, Buffer<std::byte>& bytes);
/// If it fails, a file that was there stays as it was.
template <int D, class T>
NINECELL_API Status save(const Index<D, T>& index, const std::filesystem::path& path);

/// Reads just the header.
NINECELL_API Result<SavedKind> saved_kind(std::span<const std::byte> bytes);
NINECELL_API Result<SavedKind> saved_kind(const std::filesystem::path& path);

/// `D` and `T` must be those that were saved, or it fails with `kUnsupported`. Settings may ask for
/// much memory, so give input that you do not trust an allocator with a limit.
template <int D, class T>
NINECELL_API Result<IndexPtr<D, T>> load(std::span<const std::byte> bytes,
                                         Allocator* allocator = nullptr);
template <int D, class T>
NINECELL_API Result<IndexPtr<D, T>> load(const std::filesystem::path& path,
                                         Allocator* allocator = nullptr);

/// The same for saved `Layers`, with their own type.
template <int D, class T>
NINECELL_API Result<std::unique_ptr<Layers<D, T>>> load_layers(std::span<const std::byte> bytes,
                                                               Allocator* allocator = nullptr);
template <int D, class T>
NINECELL_API Result<std::unique_ptr<Layers<D, T>>> load_layers(const std::filesystem::path& path,
                                                               Allocator* allocator = nullptr);

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
