"""What makes the commands start sooner must never change which code they run."""

import os
import shutil
import subprocess
import sys

import pytest
from support.compiling import ROOT

from sycl2ptx.core.derived_cache import cached_bytecode

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no archive")

SAYS = """from sycl2ptx.cli import _hasten_imports
_hasten_imports()
from sycl2ptx.core import probe
print(probe.WORD, type(probe.__loader__).__module__.startswith("sycl2ptx"))"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A small copy of the package, with one more module. Gives that file."""
    monkeypatch.setenv("SYCL2PTX_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "core", "sycl2ptx/core", ignore=shutil.ignore_patterns("ir", "__py*"))
    shutil.copytree(ROOT / "sycl2ptx/support", "sycl2ptx/support")
    os.mkdir("sycl2ptx/cli")
    for name in ("__init__.py", "errors.py", "cli/__init__.py"):
        shutil.copy(ROOT / "sycl2ptx" / name, f"sycl2ptx/{name}")
    (probe := tmp_path / "sycl2ptx/core/probe.py").write_text("WORD = 'genuine'")
    return probe


def run(script=SAYS):
    return subprocess.check_output([sys.executable, "-B", "-c", script], text=True).split()


def archive(folder):
    (path,) = (folder / "cache").glob("modules-*")
    return path


def test_the_archive_is_kept_until_a_file_is_edited(installed, tmp_path):
    assert run() == ["genuine", "True"]
    first, times = archive(tmp_path).stat(), installed.stat()
    assert (run(), archive(tmp_path).stat().st_ino) == (["genuine", "True"], first.st_ino)
    installed.write_text("WORD = 'changed'")
    os.utime(installed, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert run() == ["changed", "True"]


@pytest.mark.parametrize(
    ("damage", "is_used"),
    [
        (lambda data: data.replace(b"genuine", b"damaged"), "False"),
        (lambda data: data[: len(data) // 20], "False"),
        (lambda data: data.replace(b"probe.py", b"wrong.py", 1), "True"),
        (lambda data: b"", "True"),
    ],
)
def test_damaged_bytecode_never_runs(installed, tmp_path, damage, is_used):
    run()
    archive(tmp_path).write_bytes(damage(archive(tmp_path).read_bytes()))
    assert run() == ["genuine", is_used]


@pytest.mark.parametrize("flaw", ["mode", "owner", "link"])
def test_an_archive_that_others_may_have_written_is_made_anew(installed, tmp_path, flaw):
    run()
    before = (path := archive(tmp_path)).stat()
    script = SAYS
    if flaw == "mode":
        path.chmod(0o620)
    elif flaw == "link":
        path.symlink_to(path.rename(tmp_path / "elsewhere"))
    else:
        path.rename(path.with_name(path.name.replace(f"-{os.geteuid()}-", "-54321-")))
        script = "import os; os.geteuid = lambda: 54321\n" + SAYS
    assert run(script) == ["genuine", "True"]
    after = archive(tmp_path).lstat()
    assert after.st_ino != before.st_ino and after.st_mode & 0o777 == 0o600


def test_cached_bytecode_counts_only_if_it_is_whole_and_our_own(tmp_path, monkeypatch):
    monkeypatch.setenv("SYCL2PTX_CACHE_DIR", str(tmp_path))
    derive = iter(["first", "second", "third"]).__next__
    assert [cached_bytecode("probe", derive) for _ in range(2)] == ["first", "first"]
    (path,) = tmp_path.glob("probe-*")
    path.chmod(0o620)
    assert cached_bytecode("probe", derive) == "second"
    path.write_bytes(path.read_bytes().replace(b"second", b"broken"))
    assert cached_bytecode("probe", derive) == "third"


def test_without_a_cache_folder_python_imports_as_usual(installed, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert run() == ["genuine", "False"]


def test_a_postponed_module_works_once_it_is_used():
    script = """from sycl2ptx.support import postponed_imports
postponed_imports.install()
import sys, zipfile
print("bz2" in sys.modules)
from zipfile import is_zipfile
print("bz2" in sys.modules, is_zipfile is zipfile.is_zipfile)"""
    assert run(script) == ["False", "True", "True"]
