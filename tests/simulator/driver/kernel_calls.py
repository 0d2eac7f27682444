"""The part of `Driver` that loads and launches. A module has one kernel, and shares its handle."""

import re
from contextlib import redirect_stdout
from ctypes import c_int
from math import prod
from types import SimpleNamespace

import sycl2ptx

from .. import Fault, Module
from .results import real, require

_REGISTERS = 32


class KernelCalls:
    def cuModuleLoadDataEx(self, result, image):
        ptx, gpu = self._program.read_text(image), self.gpus[self._context - 1]
        version = tuple(map(int, re.search(r"\.version (\d+)\.(\d+)", ptx).groups()))
        require(version <= self.newest_ptx, "UNSUPPORTED_PTX_VERSION")
        capability = 10 * gpu["compute_capability_major"] + gpu["compute_capability_minor"]
        require(int(re.search(r"\.target sm_(\d+)", ptx)[1]) <= capability, "INVALID_PTX")
        loaded = SimpleNamespace(context=self._context, ptx=ptx, code=Module(ptx))
        loaded.arch = f"sm_{capability}"
        self._new(result, loaded)

    def cuModuleUnload(self, module):
        self._own(module).code = self._objects[module] = None

    def cuModuleGetFunction(self, result, module, name):
        kernel, symbol = self._own(module), self._program.read_text(name)
        require(re.search(rf"\.entry {re.escape(symbol)}\s*\(", kernel.ptx), "NOT_FOUND")
        kernel.symbol, static = symbol, kernel.code.static_shared_bytes(symbol)
        kernel.attributes = {
            "MAX_THREADS_PER_BLOCK": kernel.code.most_threads(symbol),
            "SHARED_SIZE_BYTES": static,
            "LOCAL_SIZE_BYTES": 0,
            "NUM_REGS": _REGISTERS,
            "MAX_DYNAMIC_SHARED_SIZE_BYTES": 48 * 1024 - static,
            "NON_PORTABLE_CLUSTER_SIZE_ALLOWED": 0,
        }
        self._set(result, "Q", module)

    def cuFuncGetAttribute(self, result, attribute: c_int, function):
        self._set(result, "i", self._own(function).attributes[_function_attribute(attribute)])

    def cuFuncSetAttribute(self, function, attribute: c_int, value: c_int):
        attributes = self._own(function).attributes
        most = self.gpus[self._context - 1]["max_shared_memory_per_block_optin"]
        require(attributes["SHARED_SIZE_BYTES"] + value <= most, "INVALID_VALUE")
        attributes[_function_attribute(attribute)] = value

    def _blocks_per_multiprocessor(self, kernel, threads, shared):
        if shared > kernel.attributes["MAX_DYNAMIC_SHARED_SIZE_BYTES"]:
            return 0
        shared += kernel.attributes["SHARED_SIZE_BYTES"]
        return sycl2ptx.occupancy(kernel.arch, _REGISTERS, threads, shared).blocks_per_sm

    def cuOccupancyMaxActiveBlocksPerMultiprocessor(self, result, function, threads: c_int, shared):
        self._set(
            result, "i", self._blocks_per_multiprocessor(self._own(function), threads, shared)
        )

    def cuOccupancyMaxActiveClusters(self, result, function, config):
        require(self._read_config(config, self._own(function)).cluster, "INVALID_VALUE")
        self._set(result, "i", self.clusters_that_fit)

    def _read_config(self, address, kernel):
        *sizes, shared, stream, attributes, count = self._get(address, "7IPPI")
        launch = SimpleNamespace(grid=sizes[:3], block=sizes[3:], shared=shared, stream=stream)
        launch.cluster, launch.is_cooperative, launch.ptx = None, False, kernel.ptx
        for index in range(count):
            key, *values = self._get(attributes + 72 * index, "i4x3I")
            if key == real.CUlaunchAttributeID.CU_LAUNCH_ATTRIBUTE_COOPERATIVE:
                launch.is_cooperative = bool(values[0])
                continue
            assert key == real.CUlaunchAttributeID.CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION
            most = 16 if kernel.attributes["NON_PORTABLE_CLUSTER_SIZE_ALLOWED"] else 8
            require(0 < prod(values) <= most, "INVALID_CLUSTER_SIZE")
            launch.cluster = values
        require(all(sizes) and shared <= kernel.attributes["MAX_DYNAMIC_SHARED_SIZE_BYTES"],
                "INVALID_VALUE")  # fmt: skip
        return launch

    def cuLaunchKernelEx(self, config, function, parameters, extra):
        kernel = self._own(function)
        launch, sizes = (
            self._read_config(config, kernel),
            kernel.code.parameter_sizes(kernel.symbol),
        )
        require(not extra, "INVALID_VALUE")
        if launch.is_cooperative:
            most = self._blocks_per_multiprocessor(kernel, prod(launch.block), launch.shared)
            most *= self.gpus[self._context - 1]["multiprocessor_count"]
            require(prod(launch.grid) <= most, "COOPERATIVE_LAUNCH_TOO_LARGE")
        arguments = list(map(self._program.read, self._get(parameters, f"{len(sizes)}P"), sizes))
        self._has_printed |= "vprintf" in kernel.ptx
        self.launches.append(launch)
        self._enqueue(launch.stream, lambda: self._execute(kernel, launch, arguments))

    def _execute(self, kernel, launch, arguments):
        assert kernel.code, "the module was unloaded too early"
        contexts = {kernel.context, *(peer for user, peer in self._peers if user == kernel.context)}
        try:
            with redirect_stdout(self._printed):
                kernel.code.launch(
                    kernel.symbol, launch.grid, launch.block, arguments,
                    self._memory.visible_in(contexts), dynamic_shared=launch.shared,
                    cluster=launch.cluster, cooperative=launch.is_cooperative,
                )  # fmt: skip
        except Fault as fault:
            self.fault = f"{kernel.symbol}: {fault}"


def _function_attribute(number):
    return real.CUfunction_attribute(number).name.removeprefix("CU_FUNC_ATTRIBUTE_")
