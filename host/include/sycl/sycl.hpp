// SYCL 2020 for the host compiler.
#pragma once

// Programs written for DPC++ rely on its <sycl/sycl.hpp> to include these.
#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "commands.hpp"
#include "ext/device_global.hpp"
#include "ext/enqueue_functions.hpp"
#include "ext/group_load_store.hpp"
#include "ext/properties.hpp"
#include "ext/work_group_memory.hpp"
#include "ext/work_group_static.hpp"
#include "macros.hpp"
#include "platform.hpp"
#include "values.hpp"
#include "work_items.hpp"
