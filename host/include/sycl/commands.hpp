// Queues, the commands that they take, and the buffers that commands work on.
#pragma once

#include "commands/buffers/accessor.hpp"
#include "commands/buffers/buffer.hpp"
#include "commands/buffers/host_accessor.hpp"
#include "commands/buffers/local_accessor.hpp"
#include "commands/event.hpp"
#include "commands/handler.hpp"
#include "commands/interop_handle.hpp"
#include "commands/kernel.hpp"
#include "commands/kernel_bundle.hpp"
#include "commands/queue.hpp"
#include "commands/reduction.hpp"
#include "commands/specialization.hpp"
#include "commands/stream.hpp"
