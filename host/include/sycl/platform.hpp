// Platforms, devices, contexts, errors, run-time properties and unified shared memory.
#pragma once

#include "platform/aspects.hpp"
#include "platform/backend.hpp"
#include "platform/context.hpp"
#include "platform/device.hpp"
#include "platform/exception.hpp"
#include "platform/handle.hpp"
#include "platform/info.hpp"
#include "platform/property_list.hpp"
#include "platform/selectors.hpp"
#include "platform/usm.hpp"
#include "platform/usm_allocator.hpp"
