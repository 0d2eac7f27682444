"""Holds a kernel that is loaded on a GPU, and configures its launches.

Callers must make the device's context current.
"""

from __future__ import annotations

import threading
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

from ...errors import LaunchError
from ...launching.gpus import Gpu
from ...launching.request import Launch
from ...launching.resources import Resources, private_bytes, target_of
from ...launching.sizes import show
from ...lowering.dimensions import flip
from ...nvptx.architectures import PORTABLE_CLUSTER_SIZE, SHARED_WITHOUT_OPT_IN
from ...nvptx.only_read import OnlyRead
from .driver import Driver, DriverError
from .loading import load

if TYPE_CHECKING:
    from ...kernel import Kernel


class Function:
    def __init__(self, driver: Driver, gpu: Gpu, kernel: Kernel) -> None:
        self._driver = driver
        self._gpu = gpu
        self.name, self._symbol = kernel.name, kernel.symbol
        arch = target_of(kernel, gpu)
        self._ptx, private = kernel.ptx_for(arch), private_bytes(kernel, arch)
        self.module = load(driver, kernel, arch)
        try:
            self.handle = driver.call("cuModuleGetFunction", self.module, kernel.symbol.encode())
            registers = self._get("NUM_REGS")
            self.resources = Resources(self._get("SHARED_SIZE_BYTES"), lambda: registers, private)
        except BaseException:
            driver.api.cuModuleUnload(self.module)
            raise
        self._allowed_local_memory = SHARED_WITHOUT_OPT_IN - self.resources.static_local
        self._allows_large_clusters = False
        self._lock = threading.Lock()

    @cached_property
    def only_read(self) -> OnlyRead:
        return OnlyRead(self._ptx, self._symbol)

    def configure(self, launch: Launch, stream: Any) -> Any:
        """Returns the launch's `CUlaunchConfig`, after opting in to what it needs."""
        self._opt_in(launch)
        api = self._driver.api
        config = api.CUlaunchConfig()
        config.gridDimX, config.gridDimY, config.gridDimZ = flip(launch.group_count)
        config.blockDimX, config.blockDimY, config.blockDimZ = flip(launch.local_size)
        config.sharedMemBytes = launch.local_memory
        config.hStream = stream
        attributes = []

        def add(name: str) -> Any:
            attribute = api.CUlaunchAttribute()
            attribute.id = getattr(api.CUlaunchAttributeID, f"CU_LAUNCH_ATTRIBUTE_{name}")
            attributes.append(attribute)
            return attribute.value

        if launch.cluster:
            cluster = add("CLUSTER_DIMENSION").clusterDim
            cluster.x, cluster.y, cluster.z = flip(launch.cluster)
            config.attrs, config.numAttrs = attributes, len(attributes)
            if launch.cooperative or prod(launch.cluster) > PORTABLE_CLUSTER_SIZE:
                self._check_clusters_fit(launch, launch.cluster, config)
        if launch.cooperative:
            add("COOPERATIVE").cooperative = 1
            config.attrs, config.numAttrs = attributes, len(attributes)
        return config

    def _opt_in(self, launch: Launch) -> None:
        with self._lock:
            # The allowance only grows, since launches prepared earlier rely on it.
            if launch.local_memory > self._allowed_local_memory:
                self._set("MAX_DYNAMIC_SHARED_SIZE_BYTES", launch.local_memory)
                self._allowed_local_memory = launch.local_memory
            is_large = prod(launch.cluster or ()) > PORTABLE_CLUSTER_SIZE
            if is_large and not self._allows_large_clusters:
                self._set("NON_PORTABLE_CLUSTER_SIZE_ALLOWED", 1)
                self._allows_large_clusters = True

    def _check_clusters_fit(self, launch: Launch, cluster: tuple[int, ...], config: Any) -> None:
        """Asks the driver whether the clusters fit, which depends on the individual chip."""
        try:
            most = self._driver.call("cuOccupancyMaxActiveClusters", self.handle, config)
        except DriverError as error:
            if error.code != "CUDA_ERROR_INVALID_CLUSTER_SIZE":
                raise
            most = 0
        if not most:
            raise LaunchError(
                f"{self._gpu.name} cannot hold one cluster {show(cluster)} of these work-groups; "
                "use a smaller cluster, smaller work-groups or less local memory"
            )
        if launch.cooperative and (groups := prod(launch.group_count)) > most * prod(cluster):
            raise LaunchError(
                f"a cooperative launch runs all its {groups} work-groups at once, and "
                f"{self._gpu.name} holds {most * prod(cluster)} ({most} clusters of "
                f"{prod(cluster)}); launch fewer and loop over the data"
            )

    def _get(self, attribute: str) -> int:
        return int(self._driver.call("cuFuncGetAttribute", self._attribute(attribute), self.handle))

    def _set(self, attribute: str, value: int) -> None:
        self._driver.call("cuFuncSetAttribute", self.handle, self._attribute(attribute), value)

    def _attribute(self, name: str) -> Any:
        return getattr(self._driver.api.CUfunction_attribute, f"CU_FUNC_ATTRIBUTE_{name}")
