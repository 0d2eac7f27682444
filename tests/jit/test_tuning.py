import numpy as np
import pytest
from support.launch_kernels import (
    assert_says,
    counter,
    counter_source,
    fresh_kernel,
    hungry,
    kernel_of,
    refusal,
    task,
)

import sycl2ptx
from sycl2ptx import Local, tune
from sycl2ptx.tuning.agreement import difference


@pytest.fixture
def cpu():
    return sycl2ptx.Queue("cpu")


def zeros(count):
    return np.zeros(count, np.int32)


def kernel_doing(body, parameters="int *out"):
    return kernel_of(f"""
        void k(queue q, nd_range<1> r, {parameters}) {{
          q.parallel_for(r, [=](nd_item<1> it) {{ size_t i = it.get_global_id(0); {body} }});
        }}""")


def test_the_arguments_stay_as_they_were_and_misfits_are_skipped(queue):
    out = zeros(96)
    result = tune(
        counter(), 96, args=[out], local_sizes=[32, 64, 48, 2048], minimums=[None], queue=queue
    )
    assert not out.any()
    assert [each.seconds is not None for each in result.trials] == [True, False, True, False]
    assert "not a multiple" in result.trials[1].skipped
    assert result.best.seconds == min(result.trials[0].seconds, result.trials[2].seconds)
    assert_says(str(result), "best", "skipped", result.attribute)
    queue.launch(result.kernel, 96, result.best.local_size, args=[out])
    queue.wait()
    assert (out == 1).all()


def test_events_choose_the_best_and_its_bounds_give_the_same_code(driver, tmp_path):
    def milliseconds_for(launch, ptx):
        return 2.0 if launch["block"] == (64, 2, 1) and ".minnctapersm 4" in ptx else 3.0

    driver.milliseconds_for = milliseconds_for
    authors = "[[intel::max_work_group_size(1, 4, 64), intel::min_work_groups_per_cu(8)]]"
    result = tune(
        counter(2, authors),
        (8, 64),
        args=[zeros(512)],
        local_sizes=[(4, 32), (2, 64), (8, 8)],
        minimums=[None, 4, 17],
        repeats=2,
    )
    assert result.best[:4] == ((2, 64), 4, 0.002, driver.registers)
    assert "at most 16" in result.trials[2].skipped
    assert all("allows 4" in each.skipped for each in result.trials[6:])
    (path := tmp_path / "bounds.toml").write_text(result.bounds_file)
    assert fresh_kernel(counter_source(2, authors), bounds_file=path).ptx == result.kernel.ptx
    assert fresh_kernel(counter_source(2, result.attribute)).ptx == result.kernel.ptx
    assert not driver.allocations and not driver.events


def test_gpu_arrays_are_copied_on_the_gpu_after_their_producer(driver):
    from support.fake_driver import CudaInterfaceArray

    memory, producer = driver.on_device(zeros(64)), driver.new_stream()
    driver.pending[producer].append(lambda: memory.fill(5))
    kernel = kernel_doing("assert(out[i] == 5); out[i] += 1;")
    result = tune(kernel, 64, args=[CudaInterfaceArray(memory, stream=producer)], local_sizes=[64])
    assert [each.min_work_groups_per_cu for each in result.trials] == [None, 16, 32]
    assert (memory == 5).all()
    assert "cuMemcpyDtoDAsync" in driver.calls and "cuMemcpyHtoDAsync" not in driver.calls


def test_every_run_starts_from_the_same_data_and_aliases_stay(cpu):
    kernel = kernel_doing("assert(a[i] == 0); a[i] = 1; assert(b[i] == 1);", "int *a, int *b")
    both = zeros(32)
    assert tune(kernel, 32, args=[both, both], local_sizes=[32], queue=cpu).best.seconds > 0
    message = refusal(tune, kernel, 32, args=[both, zeros(32)], local_sizes=[32], queue=cpu)
    assert_says(message, "cannot tune", "(32) failed")


def test_outputs_must_agree(cpu):
    kernel = kernel_doing("out[i] = it.get_local_range(0) < 32 && i == 3;")
    call = {"args": [zeros(64)], "local_sizes": [16, 32], "queue": cpu, "repeats": 1}
    assert_says(refusal(tune, kernel, 64, **call), "(32) disagrees with (16)", "out[3] is 0, not 1")
    result = tune(kernel, 64, reference=64, **call)
    assert result.best.local_size == (32,) and "reference" in result.trials[0].skipped
    assert not any(each.skipped for each in tune(kernel, 64, compare=[], **call).trials)


def test_floats_agree_within_the_tolerance():
    def differs(found, expected, dtype):
        return difference({"x": np.array(found, dtype)}, {"x": np.array(expected, dtype)}, 1e-4, 0)

    assert not differs([np.nan, np.inf, 1.00001], [np.nan, np.inf, 1], "f4")
    assert differs([1, np.nan], [1, 1], "f4").startswith("x[1] is nan")
    assert differs([1000001], [1000000], "i4")
    assert differs([(1, 2.1)], [(1, 2)], [("n", "i4"), ("v", "f8")]).startswith("x.v[0]")


def test_sizes_and_arguments_may_follow_the_local_size(cpu):
    kernel = kernel_of("""
        void k(handler &h, nd_range<1> r, int *out, int n, int room) {
          local_accessor<int, 1> tile(room, h);
          h.parallel_for(r, [=](nd_item<1> it) {
            int i = it.get_global_id(0), own = it.get_local_id(0);
            tile[own] = i;
            if (i < n) out[i] = tile[own];
          });
        }""")
    result = tune(
        kernel,
        lambda size: -(-50 // size[0]) * size[0],
        args=lambda size: {"out": zeros(50), "n": 50, "tile": Local(size[0] * 1000)},
        local_sizes=[16, 32, 64],
        queue=cpu,
    )
    assert [bool(each.skipped) for each in result.trials] == [False, False, True]
    assert "local memory" in result.trials[2].skipped


def test_default_candidates_divide_the_range(cpu):
    result = tune(counter(2), (6, 48), args=[zeros(288)], queue=cpu, repeats=1)
    assert [each.local_size for each in result.trials] == [(2, 16)]


def test_a_range_kernel_with_a_progress_bar(cpu, capsys):
    kernel = counter(kind="range")
    result = tune(kernel, 50, args=[zeros(50)], local_sizes=[32, 64], queue=cpu, progress=True)
    assert not any(each.skipped for each in result.trials)
    assert_says(capsys.readouterr().err, "Tuning count", "100%")


def test_a_size_that_needs_its_bound_to_launch_is_measured(cpu):
    args = {"data": np.ones(1024 * 96, np.float32), "rounds": 1}
    assert tune(hungry(), 1024, args=args, local_sizes=[1024], queue=cpu, repeats=1).best.seconds


def test_what_cannot_be_tuned(cpu):
    def why(kernel, global_size=8, args=(), **keywords):
        return refusal(tune, kernel, global_size, args=args or [zeros(8)], queue=cpu, **keywords)

    assert_says(why(counter(), local_sizes=[3, 5]), "every candidate", "(3): ", "(5): ")
    assert "single_task" in why(task("int *out", "*out = 1;"))
    assert "hold pointers" in why(kernel_doing("*out[i] = 1;", "int **out"))
    assert "empty" in why(counter(), 0)
    assert "no parameter 'ot'" in why(counter(), compare=["ot"])
    assert "no parameter 'ot'" in why(counter(), args={"ot": 1})
    for bad in ({"repeats": 0}, {"local_sizes": []}, {"minimums": 2}):
        with pytest.raises(sycl2ptx.OptionError):
            tune(counter(), 8, args=[zeros(8)], queue=cpu, **bad)


@pytest.mark.parametrize(
    ("memory", "index", "tried"),
    [
        ("", "l", [32, 64]),
        ("auto &tile = *ext::oneapi::group_local_memory<int[32]>(it.get_group());", "l", [32]),
        ("", "l % 64", [32, 64, 128]),
    ],
)
def test_sizes_that_fixed_local_memory_cannot_serve_are_skipped(queue, memory, index, tried):
    kernel = kernel_of(f"""
        void k(handler &h, size_t n, int *out) {{
          local_accessor<int, 1> tile(64, h);
          h.parallel_for(nd_range<1>(n, 64), [=](nd_item<1> it) {{
            int l = it.get_local_id(0); {memory}
            out[it.get_global_id(0)] = tile[{index}] = 1;
          }});
        }}""")
    call = {"local_sizes": [32, 64, 128], "minimums": [None], "repeats": 1}
    trials = tune(kernel, 256, args={"out": zeros(256)}, queue=queue, **call).trials
    assert [each.local_size[0] for each in trials if not each.skipped] == tried
    assert all("local memory" in each.skipped for each in trials[len(tried) :])
