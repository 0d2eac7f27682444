import pytest
from support.launcher import Launcher


@pytest.fixture(scope="session")
def launcher(tmp_path_factory):
    return Launcher(tmp_path_factory.mktemp("launcher"), "address,undefined")
