#pragma once

#include <nanobind/ndarray.h>

#include "frontends/python/native/bindings.h"
#include "training/sample_arrays.h"

namespace gipfel::python {

template <typename Number>
using Array =
    nb::ndarray<nb::numpy, std::conditional_t<std::is_same_v<Number, Flag>, bool, Number>>;

// NumPy takes the memory over. With 0 columns, the array has one dimension.
template <typename Number>
Array<Number> to_numpy(std::vector<Number> values, size_t columns) {
  auto* const kept = new std::vector<Number>(std::move(values));
  const nb::capsule owner(kept,
                          [](void* gone) noexcept { delete static_cast<decltype(kept)>(gone); });
  const std::array shape{kept->size() / std::max<size_t>(columns, 1), columns};
  return {kept->data(), columns > 0 ? 2U : 1U, shape.data(), owner};
}

using NamedArrays = nb::typed<nb::dict, nb::str, nb::any>;

template <typename Arrays>
NamedArrays by_name(Arrays arrays) {
  nb::dict named;
  arrays.for_each([&](const char* name, auto& values, int columns) {
    named[name] = to_numpy(std::move(values), columns);
  });
  return {named};
}

}  // namespace gipfel::python
