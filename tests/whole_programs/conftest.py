import os
import shutil

import pytest
from support.building import Builder


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One folder for all of pytest's workers."""
    if not shutil.which("c++"):
        pytest.skip("there is no C++ compiler")
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "program-cache"


@pytest.fixture
def builder(tmp_path, shared_cache):
    return Builder(tmp_path, shared_cache)
