"""Which devices a program sees, and how it uses NVIDIA's driver. scenarios.cpp is the program."""

import signal
from pathlib import Path

import pytest
from simulator.driver import Driver
from support.building import Builder
from support.compiling import ROOT

from sycl2ptx.nvptx.toolkit import ptxas_path

HERE = Path(__file__).parent
T4 = {"name": "T4", "compute_capability_major": 7, "compute_capability_minor": 5}
V100 = {"name": "V100", "compute_capability_major": 7, "compute_capability_minor": 0}


@pytest.fixture(scope="module")
def attempt(tmp_path_factory, shared_cache):
    builder = Builder(tmp_path_factory.mktemp("scenarios"), shared_cache)
    builder.cxx(HERE / "scenarios.cpp", "-o", "scenarios")

    def attempt(scenario, gpu=None, **variables):
        variables = {"SYCL2PTX_DEVICE": None} | variables
        return builder.attempt("./scenarios", scenario, gpu=gpu or Driver(), **variables)

    return attempt


@pytest.fixture
def output(attempt):
    def output(*arguments, **variables):
        done = attempt(*arguments, **variables)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return output


def changed(**attributes):
    vars(driver := Driver()).update(attributes)
    return driver


def test_our_declarations_are_those_of_cuda_h(builder):
    headers = ptxas_path().parent.parent / "include"
    if not (headers / "cuda.h").exists():
        pytest.skip("there is no cuda.h")
    folders = [f"-I{each}" for each in (headers, ROOT / "host/include", ROOT / "host/runtime")]
    assert (
        builder.run("c++", "-std=c++17", "-fsyntax-only", *folders, HERE / "declarations.cpp") == ""
    )


@pytest.mark.parametrize(
    ("device", "selector", "seen"),
    [
        (None, None, "A B cpu"),
        ("cpu", "cuda:*", "cpu"),
        ("cuda", None, "A"),
        ("cuda:2", None, "B"),
        (None, "CUDA:gpu", "A B"),
        (None, "cuda:2;opencl:cpu", "B cpu"),
        (None, "*:0,2", "A B cpu"),
        (None, "!cuda:0", "B cpu"),
        (None, "*:gpu;!cuda:2", "A"),
        (None, "level_zero:*;cuda:0.1", ""),
    ],
)
def test_the_environment_chooses_the_devices(output, device, selector, seen):
    gpus = Driver({"name": "A"}, V100, {"name": "B"})
    assert output("list", gpus, SYCL2PTX_DEVICE=device, ONEAPI_DEVICE_SELECTOR=selector) == seen
    assert "cuDevicePrimaryCtxRetain" not in gpus.calls


@pytest.mark.parametrize(
    ("device", "why"),
    [("cuda:1", ", but the GPUs are cuda:0"), ("gpu", "; it takes cpu, cuda or cuda:N")],
)
def test_a_device_that_is_not_there_is_refused(output, device, why):
    assert output("list", SYCL2PTX_DEVICE=device).endswith(f"SYCL2PTX_DEVICE is '{device}'{why}")


@pytest.mark.parametrize("selector", ["cuda", "cuda:", "metal:0", "cuda:first", "!"])
def test_a_malformed_selector_is_refused(output, selector):
    text = output("list", ONEAPI_DEVICE_SELECTOR=selector)
    assert f"ONEAPI_DEVICE_SELECTOR is '{selector}'; it takes terms such as cuda:0" in text


def test_the_gpu_selector_gets_a_forced_cpu_and_the_driver_stays_shut(output):
    assert output("select_gpu", gpu := Driver(), SYCL2PTX_DEVICE="cpu") == "ext_oneapi_native_cpu"
    assert gpu.calls == []


@pytest.mark.parametrize(
    ("attributes", "reason"),
    [
        ({"gpus": []}, "cuInit failed with CUDA_ERROR_NO_DEVICE (no device)"),
        ({"version": 11080}, "the NVIDIA driver is for CUDA 11.8, and 12.0 or later is needed"),
        ({"gpus": [V100]}, "cuda:0 (V100) is sm_70, and sm_75 or later is needed"),
    ],
)
def test_without_a_usable_gpu_the_cpu_runs_and_the_gpu_selector_says_why(
    output, attributes, reason
):
    assert output("launch", changed(**attributes)) == "2"
    assert f"no GPU can be used: {reason}; " in output("select_gpu", changed(**attributes))


def test_a_gpu_is_described(output):
    assert output("describe") == "9.0, CUDA 13.0, 132, 1980, 232448, 0000:1b:00.0, 0, 0x1"


def test_fills_of_any_pattern_at_any_alignment(output):
    assert output("fill") == "111111"


@pytest.mark.parametrize(("max_pitch", "calls"), [(4, 1), (3, 0)])
def test_rows_are_copied_in_one_call_if_their_pitch_allows(output, max_pitch, calls):
    assert output("rows", gpu := Driver({"max_pitch": max_pitch})) == "fgjk"
    assert gpu.calls.count("cuMemcpy2DAsync_v2") == calls


def test_a_kernel_is_loaded_once_for_all_threads_and_events_are_reused(output):
    assert output("launch", gpu := Driver(T4)) == "2"
    assert gpu.calls.count("cuModuleLoadDataEx") == gpu.calls.count("cuEventCreate") == 1


def strides(gpu):
    return ["%nctaid" in each.ptx for each in gpu.launches]


def test_a_range_kernel_strides_only_where_its_launch_needs_that(output):
    printed = "65534 65535 ab.cd. .ab.cd 10"
    assert output("range_entries", gpu := Driver()) == printed
    assert strides(gpu) == [False, True] * 2
    assert output("range_entries", gpu := Driver(), SYCL2PTX_SPECIALIZE="0") == printed
    assert strides(gpu) == [True] * 4
    output("long_ranges", gpu := changed(_execute=lambda *_: None))
    assert strides(gpu) == [False, True]


def test_a_gpu_that_lacks_a_kind_of_matrix(output):
    assert output("tensor_cores") == "23"
    text = output("tensor_cores", Driver(T4))
    assert text.startswith("18 ")
    assert text.endswith("of double, which needs sm_80 or newer, and this GPU is sm_75")


def test_a_driver_that_is_too_old_for_the_ptx(output):
    text = output("launch", changed(version=12000, newest_ptx=(1, 0)))
    assert text.endswith(
        "too new for this driver, which is for CUDA 12.0; update the NVIDIA driver"
    )


def test_large_local_memory_is_opted_in_to_once(output):
    assert output("large_local_memory", gpu := Driver()) == "20000"
    assert gpu.calls.count("cuFuncSetAttribute") == 1


def test_a_large_cluster(output):
    assert output("large_cluster", gpu := Driver()) == "32"
    assert gpu.launches[0].cluster == [16, 1, 1]
    assert "cannot hold one cluster of 16" in output("large_cluster", changed(clusters_that_fit=0))


def test_a_polled_kernel_has_printed_and_the_buffer_cannot_grow_afterwards(output):
    text = output("print")
    assert text.startswith("kernel\nhost\nmemory cannot be allocated: ")
    assert "may print 209715200 bytes, and the driver's buffer of 104857600 cannot grow" in text


def test_profiling_is_still_exact_after_an_hour(output):
    clock = iter([0, 3600, 3600.000005]).__next__
    assert int(output("profile", changed(clock=clock))) == pytest.approx(5000, abs=2)


def test_a_fault_names_the_kernel_and_the_way_to_find_it(attempt):
    assert attempt("use_host_memory").stdout.endswith(
        "CUDA_ERROR_ILLEGAL_ADDRESS (illegal address) in 'increment' or an earlier kernel; "
        "run with SYCL2PTX_DEVICE=cpu SYCL2PTX_CHECK=1 to find the access"
    )


def test_a_buffer_moves_between_gpus(output):
    assert output("two_gpus", Driver({}, T4)) == "1234"


def test_data_moves_only_when_it_must(output):
    assert output("few_transfers", gpu := Driver()) == "55577"
    assert gpu.calls.count("cuMemcpyAsync") == 2


def test_work_on_the_native_stream_is_ordered_and_a_sub_buffer_s_offset_applied(output):
    assert output("interop") == "12315"


def test_a_kernel_uses_a_peer_s_memory(output):
    text = output("peers", Driver({}, {}))
    assert text == "100 7 invalid use of an object: access to this peer is not enabled"


def test_a_thread_keeps_the_context_that_another_library_gave_it(output):
    assert output("keep_a_foreign_context") == "0x99"


def test_the_stand_in_shows_a_program_s_mistakes(attempt):
    assert attempt("touch_device_memory").returncode == -signal.SIGSEGV
    assert attempt("omit_a_dependency").stdout == "0"
