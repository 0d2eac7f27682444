// What kernels use to find their place and to work together. The host compiler checks kernel code
// against these declarations; the kernels themselves are compiled against the device library.
#pragma once

#include "values.hpp"
#include "work_items/group.hpp"
#include "work_items/item.hpp"
