#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <vector>

#include "caching_allocator.h"
#include "failure.h"
#include "ninecell/buffer.h"
#include "ninecell/item.h"

namespace nb = nanobind;

namespace ninecell::python {

// The Python side converts its input, and words the errors. The checks here only keep memory safe.

using Table = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;

template <class Value>
using Column = nb::ndarray<const Value, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// Reads each row of a table of `T` as a `Value`, in place.
template <class Value, class T>
Strided<Value> rows_of(const Table& table) {
  require(table.dtype() == nb::dtype<T>() && table.shape(1) * sizeof(T) == sizeof(Value) &&
              (table.shape(0) == 0 || table.stride(1) == 1),
          "the array does not fit the index");
  return {table.data(), table.shape(0), table.stride(0) * static_cast<std::ptrdiff_t>(sizeof(T))};
}

template <class Value, class T>
std::span<const Value> packed_rows_of(const Table& table) {
  const std::size_t count = rows_of<Value, T>(table).size();
  require(count <= 1 || table.stride(0) * sizeof(T) == sizeof(Value), "the array is not packed");
  return {static_cast<const Value*>(table.data()), count};
}

template <class Value>
std::span<const Value> values_of(const Column<Value>& column) {
  return {column.data(), column.size()};
}

template <class Value>
Strided<Value> values_of(const std::optional<Column<Value>>& column) {
  return column ? Strided<Value>(values_of(*column)) : Strided<Value>();
}

/// An array that is filled without the GIL, then handed to NumPy without a copy.
class Output {
 public:
  template <class Value>
  Value* allocate(std::initializer_list<std::size_t> shape) {
    std::size_t count = 1;
    for (const std::size_t extent : shape) {
      if (extent != 0 && count > SIZE_MAX / extent) throw std::bad_alloc();
      count *= extent;
    }
    Buffer<Value> values(CachingAllocator::shared());
    if (!values.resize(count)) throw std::bad_alloc();
    return adopt<Value>(std::move(values), shape);
  }

  /// Takes over what the core has filled, as an array of `Scalar`s.
  template <class Scalar, class Value>
  Scalar* adopt(Buffer<Value> values, std::initializer_list<std::size_t> shape) {
    if (!values.reserve(1)) throw std::bad_alloc();
    data_ = values.data();
    owner_ = {new Buffer<Value>(std::move(values)),
              [](void* owner) noexcept { delete static_cast<Buffer<Value>*>(owner); }};
    shape_ = shape;
    dtype_ = nb::dtype<Scalar>();
    return static_cast<Scalar*>(data_);
  }

  template <class Value>
  void adopt(Buffer<Value> values) {
    const std::size_t count = values.size();
    adopt<Value>(std::move(values), {count});
  }

  /// None if nothing was allocated.
  nb::object release() {
    if (!owner_) return nb::none();
    const nb::capsule owner(owner_.release(), owner_.get_deleter());
    const nb::object array =
        nb::ndarray<nb::numpy>(data_, shape_.size(), shape_.data(), owner, nullptr, dtype_).cast();
    // It arrives as `longlong`, which on Linux NumPy tells apart from `int64`.
    return dtype_ == nb::dtype<std::int64_t>() ? array.attr("view")("int64") : array;
  }

 private:
  std::unique_ptr<void, void (*)(void*) noexcept> owner_{nullptr, nullptr};
  void* data_ = nullptr;
  std::vector<std::size_t> shape_;
  nb::dlpack::dtype dtype_;
};

}  // namespace ninecell::python
