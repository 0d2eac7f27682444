"""Fixtures for the folders whose tests also run on the fake driver."""

import pytest

import sycl2ptx
from sycl2ptx.runtime.cuda.device import open_device


@pytest.fixture
def driver(monkeypatch):
    """Puts the fake in the place of NVIDIA's driver."""
    pytest.importorskip("cuda.bindings.driver")
    from support.fake_driver import FakeDriver

    fake, ptx_for = FakeDriver(), sycl2ptx.Kernel.ptx_for

    def tell_the_fake(kernel, arch):
        ptx = ptx_for(kernel, arch)
        fake.register(kernel, ptx)
        return ptx

    monkeypatch.setattr(sycl2ptx.Kernel, "ptx_for", tell_the_fake)
    monkeypatch.setattr("cuda.bindings.driver", fake)
    open_device.cache_clear()
    yield fake
    open_device.cache_clear()
    fake.pending.clear()  # or the finalizer of a leftover queue would run it inside another test
    assert fake.context_stack == []


@pytest.fixture(params=["cpu", "cuda", "fake-cuda"])
def queue(request):
    """Here the CUDA queue also runs on the fake driver, so that it is tested without a GPU."""
    if request.param == "fake-cuda":
        request.getfixturevalue("driver")
    try:
        return sycl2ptx.Queue(request.param.removeprefix("fake-"))
    except sycl2ptx.LaunchError as error:
        if request.param != "cuda":
            raise
        pytest.skip(str(error))
