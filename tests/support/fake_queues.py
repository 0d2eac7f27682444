"""Fixtures for the folders whose tests also run on the fake driver."""

from contextlib import contextmanager

import pytest

import sycl2ptx
from sycl2ptx.runtime.cuda.device import open_device


@contextmanager
def installed(fake):
    """Puts the fake in the place of NVIDIA's driver."""
    ptx_for = sycl2ptx.Kernel.ptx_for

    def tell_the_fake(kernel, arch):
        ptx = ptx_for(kernel, arch)
        fake.register(kernel.for_architecture(arch), ptx)
        return ptx

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sycl2ptx.Kernel, "ptx_for", tell_the_fake)
        patch.setattr("cuda.bindings.driver", fake)
        open_device.cache_clear()
        try:
            yield fake
        finally:
            open_device.cache_clear()
            fake.pending.clear()  # or a leftover queue's finalizer would run it in another test
    assert fake.context_stack == []


def simulated(arch="sm_90"):
    pytest.importorskip("cuda.bindings.driver")
    from support.fake_gpu import SimulatingDriver

    return installed(SimulatingDriver(arch))


@pytest.fixture
def driver():
    pytest.importorskip("cuda.bindings.driver")
    from support.fake_driver import FakeDriver

    with installed(FakeDriver()) as fake:
        yield fake


@pytest.fixture(params=["cpu", "cuda", "fake-cuda"])
def queue(request):
    """Here the CUDA queue also runs on the fake driver, so that it is tested without a GPU."""
    if request.param != "cpu":
        request.getfixturevalue("cuda_driver" if request.param == "cuda" else "driver")
    return sycl2ptx.Queue(request.param.removeprefix("fake-"))
