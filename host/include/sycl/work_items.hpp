// What kernels use to find their place and to work together. The host compiler checks kernel code
// against these declarations; the kernels themselves are compiled against the device library.
#pragma once

#include "values.hpp"
#include "work_items/atomic.hpp"
#include "work_items/collectives.hpp"
#include "work_items/extensions.hpp"
#include "work_items/group.hpp"
#include "work_items/item.hpp"
#include "work_items/joint_matrix.hpp"
#include "work_items/non_uniform_groups.hpp"
#include "work_items/sub_group_mask.hpp"
