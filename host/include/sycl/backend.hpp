// DPC++ has a header of this name. Here <sycl/sycl.hpp> holds all of it.
#pragma once

#include <sycl/sycl.hpp>
