"""Programs, kernels and errors travel between processes, and between releases."""

import copy
import io
import json
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pytest
from support.compiling import ROOT, SAXPY

import sycl2ptx
from sycl2ptx import pickling

SAMPLE = ROOT / "tests/data/program-1.pickle"


def test_a_copy_has_every_attribute():
    program = sycl2ptx.compile("#warning w\n" + SAXPY.read_text(), max_registers=40, arch="sm_80")
    made = program.ptx, program.cubin
    opened = pickle.loads(pickle.dumps(program))
    assert (vars(opened)["ptx"], vars(opened)["cubin"]) == made
    assert (opened.diagnostics, opened.llvm_ir) == (program.diagnostics, program.llvm_ir)
    assert vars(opened).keys() == vars(program).keys()
    assert vars(opened.kernels["saxpy"]) == vars(program.kernels["saxpy"])
    kernel = program.kernels["saxpy"].specialize(64, {"a": 2.0})
    assert ".maxntid 64" in kernel.ptx
    assert vars(pickle.loads(pickle.dumps(kernel))) == vars(kernel) == vars(copy.deepcopy(kernel))


def test_a_pickle_names_one_class_and_is_otherwise_plain():
    named = []

    class Watching(pickle.Unpickler):
        def find_class(self, module, name):
            named.append(f"{module}.{name}")
            return super().find_class(module, name)

    program = sycl2ptx.compile_file(SAXPY)
    Watching(io.BytesIO(pickle.dumps(program))).load()
    assert named == ["sycl2ptx.program.Program"]
    assert json.loads(json.dumps(program.__getstate__()))["version"] == pickling.VERSION


def test_a_pickle_of_the_first_version_still_runs(queue):
    """Never write the sample anew: if this fails, raise VERSION and convert the old record."""
    program = pickle.loads(SAMPLE.read_bytes())
    x, total = np.linspace(0, 1, 128, dtype=np.float32), np.zeros(1, np.int32)
    out = np.zeros_like(x)
    args = {"x": x, "out": out, "total": total, "line": {"slope": 2, "base": 1}}
    queue.launch(program.kernels["sample"], (128,), (64,), args=args)
    queue.wait()
    mirrored = np.sin(x).reshape(2, 64)[:, ::-1].ravel()
    np.testing.assert_allclose(out, 2 * mirrored + 1, rtol=1e-5)
    assert total[0] == sum(range(128))
    assert ".maxntid 64, 1, 1" in program.ptx and program.cubin.startswith(b"\x7fELF")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "written_by": "9.0"}, "9.0 in format 2.*upgrade"),
        ({"content": {}}, "cannot"),
    ],
)
def test_a_record_that_we_cannot_read(change, message):
    record = sycl2ptx.compile_file(SAXPY).__getstate__() | change
    with pytest.raises(sycl2ptx.Error, match=message):
        sycl2ptx.Program.__new__(sycl2ptx.Program).__setstate__(record)


def test_a_process_pool_returns_programs_and_errors():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        program = pool.submit(sycl2ptx.compile_file, SAXPY).result()
        failure = pool.submit(sycl2ptx.compile, "#error stop").exception()
        refusal = pool.submit(partial(sycl2ptx.compile, arch="sm_1"), "").exception()
        ptx = pool.submit(getattr, program.kernels["saxpy"], "ptx").result()
    assert ptx == sycl2ptx.compile_file(SAXPY).ptx
    assert isinstance(failure, sycl2ptx.CompileError) and failure.diagnostics[0].line == 1
    assert isinstance(refusal, sycl2ptx.OptionError) and "sm_1" in str(refusal)


@pytest.mark.parametrize("name", ["Error", "InternalError", "LaunchError", "ToolError"])
def test_the_other_errors(name):
    opened = pickle.loads(pickle.dumps(getattr(sycl2ptx, name)("why")))
    assert (type(opened).__name__, str(opened)) == (name, "why")


def sample(name):
    return pickle.loads((ROOT / f"tests/data/{name}-1.pickle").read_bytes())


def test_a_kernel_of_the_first_version_still_runs(queue):
    x, total = np.zeros(64, np.float32), np.zeros(1, np.int32)
    args = {"x": x, "out": (out := x.copy()), "total": total, "line": {"slope": 2, "base": 1}}
    queue.launch(sample("kernel"), (64,), (64,), args=args)
    queue.wait()
    assert (out.tolist(), total[0]) == ([1] * 64, sum(range(64)))


def test_a_specialized_kernel_of_the_first_version_still_runs(queue):
    """It multiplies by `a`, which is fixed to 2, and by its local size of 64."""
    kernel, x = sample("specialized"), np.ones(128, np.float32)
    queue.launch(kernel, (128,), args={"x": x})
    queue.wait()
    assert x.tolist() == [128] * 128
    with pytest.raises(sycl2ptx.LaunchError, match="specialized for the local size"):
        queue.launch(kernel, (128,), (32,), args={"x": x})


def test_the_first_version_keeps_the_architecture_that_it_was_compiled_for(queue):
    """Those pickles do not say whether their source tested __SYCL_CUDA_ARCH__."""
    kernel, out = sample("by-architecture").kernels["which"], np.zeros(1, np.int32)
    queue.launch(kernel, args=[out])
    queue.wait()
    assert out[0] == 90


def test_an_error_a_queue_and_a_local_of_the_first_release_still_open():
    error, queue, local = sample("others")
    assert "'missing' is not declared" in str(error) and error.diagnostics[0].line == 2
    assert (queue.device, local) == ("cpu", sycl2ptx.Local((2, 3)))
