#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace gipfel {

inline constexpr size_t kCacheLine = 64;
inline constexpr size_t kHugePage = size_t{2} << 20;

template <typename T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <typename Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

  T* allocate(size_t count) {
    const size_t unit = alignment(count);
    const size_t bytes =
        count * sizeof(T) + (unit == kHugePage ? kHugePage : 0);  // Padding fills the last page.
    if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
    void* const memory = ::operator new(bytes, std::align_val_t{unit});
#ifdef MADV_HUGEPAGE
    if (unit == kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<T*>(memory);
  }
  void deallocate(T* items, size_t count) {
    ::operator delete(items, std::align_val_t{alignment(count)});
  }
  static size_t alignment(size_t count) {
    return count * sizeof(T) >= kHugePage ? kHugePage : kCacheLine;
  }
  bool operator==(const AlignedAllocator&) const = default;
};

// A vector load that straddles two cache lines costs two, and a large table that is read at random
// misses the TLB unless it lies on huge pages.
template <typename T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

}  // namespace gipfel
