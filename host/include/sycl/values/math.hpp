// The math, common, integer, relational and geometric functions.
#pragma once

#include "math/geometric.hpp"
#include "math/selection.hpp"
#include "math/table.hpp"
