// What a device may or may not be able to do.
#pragma once

#include <type_traits>

namespace sycl {

// The values are those of the device library's aspects.hpp.
enum class aspect {
#define __SYCL_ASPECT(NAME, VALUE) NAME = VALUE,
#include "../info/aspects.def"
#undef __SYCL_ASPECT
};

template <aspect A>
inline constexpr bool any_device_has_v =
    A != aspect::accelerator && A != aspect::custom && A != aspect::image &&
    A != aspect::ext_intel_matrix;
template <aspect A>
inline constexpr bool all_devices_have_v =
    A == aspect::fp16 || A == aspect::fp64 || A == aspect::atomic64;
template <aspect A> struct any_device_has : std::bool_constant<any_device_has_v<A>> {};
template <aspect A> struct all_devices_have : std::bool_constant<all_devices_have_v<A>> {};

} // namespace sycl
