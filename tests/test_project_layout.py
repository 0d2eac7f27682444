import ast
import importlib.util
import shutil
import subprocess
import sys
import tomllib
import zipfile
from graphlib import TopologicalSorter

import pytest
from support.compiling import ROOT, SAXPY

import sycl2ptx

MAY_IMPORT = {"core": [], "frontend": ["core"], "lowering": ["core", "frontend"], "nvptx": ["core"]}
MAY_IMPORT["host"] = ["core"]
# Inside sycl2ptx/, each may import the stages, its own layer and the layers before it.
LAYERS = [
    ["errors", "support"],
    ["options", "bound_values", "bounds_file", "original_file", "cache"],
    ["compiling"],
    ["bounds", "launching"],
    ["kernel", "template", "program", "pickling"],
    ["runtime", "building", "report", "tuning"],
    ["cli", "pytorch"],
    ["__init__", "__main__"],
]
FOLDERS = ("sycl2ptx", *MAY_IMPORT)


def installed_path(path):
    relative = path.relative_to(ROOT)
    return relative if relative.parts[0] == "sycl2ptx" else "sycl2ptx" / relative


def imported_by(path):
    package = ".".join(installed_path(path).parent.parts)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("stage", MAY_IMPORT)
def test_imports_go_one_way(stage):
    allowed = tuple(f"sycl2ptx.{name}." for name in (stage, *MAY_IMPORT[stage]))
    imports = [(path, name) for path in (ROOT / stage).rglob("*.py") for name in imported_by(path)]
    ours = [(path, name) for path, name in imports if name.split(".")[0] in FOLDERS]
    assert ours
    assert [(path, name) for path, name in ours if not name.startswith(allowed)] == []


def imports_inside_the_package():
    """From each module to those that it imports, late or only for their types too."""
    paths = {
        ".".join(installed_path(path).with_suffix("").parts[1:]): path
        for path in (ROOT / "sycl2ptx").rglob("*.py")
    }

    def module_of(name):
        inner = name.removeprefix("sycl2ptx.")
        outer = inner.rpartition(".")[0]
        candidates = inner, f"{inner}.__init__", outer, f"{outer}.__init__".lstrip(".")
        return next((each for each in candidates if each in paths), None)

    return {
        module: {module_of(name) for name in imported_by(path) if name.startswith("sycl2ptx.")}
        - {None}
        for module, path in paths.items()
    }


def test_no_layer_imports_a_later_one():
    layer_of = {name: number for number, names in enumerate(LAYERS) for name in names}
    imports = [(a, b) for a, imported in imports_inside_the_package().items() for b in imported]
    assert ("program", "kernel") in imports
    assert [
        (a, b) for a, b in imports if layer_of[a.split(".")[0]] < layer_of[b.split(".")[0]]
    ] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = imports_inside_the_package()
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=copy, check=True)
    (path,) = (copy / "dist").iterdir()
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_a_wheel_holds_every_source_file_and_nothing_else(wheel):
    sources = {
        installed_path(path).as_posix()
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == sources


def test_an_unpacked_wheel_compiles(wheel, tmp_path):
    wheel.extractall(tmp_path)
    script = """import sys, sycl2ptx
assert '.entry saxpy' in sycl2ptx.compile_file(sys.argv[1]).ptx
print(sycl2ptx.frontend.__file__)"""
    used = subprocess.check_output([sys.executable, "-c", script, SAXPY], cwd=tmp_path, text=True)
    assert used.startswith(str(tmp_path))


def test_the_two_versions_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["version"] == sycl2ptx.__version__
