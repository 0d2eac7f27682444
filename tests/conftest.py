from functools import cache

import pytest

import sycl2ptx


@cache
def _why_no_gpu():
    try:
        sycl2ptx.Queue("cuda")
    except sycl2ptx.Error as error:
        return str(error)
    return None


@pytest.fixture(params=["cpu", "cuda"])
def queue(request):
    """Each kind of queue in turn; a test is skipped on one that this machine lacks."""
    if request.param == "cuda" and (reason := _why_no_gpu()):
        pytest.skip(reason)
    return sycl2ptx.Queue(request.param)
