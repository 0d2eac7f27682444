// The value types and functions that host code and kernels both compute with.
#pragma once

#include "values/access.hpp"
#include "values/device_copyable.hpp"
#include "values/functional.hpp"
#include "values/index.hpp"
#include "values/kinds.hpp"
#include "values/memory_model.hpp"
#include "values/multi_ptr.hpp"
#include "values/only_in_kernels.hpp"
#include "values/span.hpp"
