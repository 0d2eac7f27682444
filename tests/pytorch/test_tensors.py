"""A plain launch on PyTorch's tensors never leaves autograd silently wrong."""

import warnings
from types import SimpleNamespace

import pytest
from support.launch_kernels import assert_says, refusal

from sycl2ptx import Queue, tune

torch = pytest.importorskip("torch")
from sycl2ptx.pytorch import launch, launching  # noqa: E402


@pytest.mark.parametrize("way", ["launch", "bind", "pytorch"])
def test_a_write_spoils_a_saved_tensor_and_a_read_does_not(kernels, device, way):
    queue, add = Queue(device), kernels["add"]
    weight = torch.nn.Parameter(torch.ones(4, device=device))
    x, y = torch.ones(2, 4, device=device).unbind()
    x = x.clone()
    start = {
        "launch": lambda: queue.launch(add, 4, args={"x": x, "y": y}),
        "bind": queue.prepare(add, 4).bind({"x": x, "y": y}),
        "pytorch": lambda: launch(add, 4, args={"x": x, "y": y}),
    }[way]
    for _ in range(3):  # a GPU repeats a launch by a shortcut
        saves_x, saves_y = (weight * x).sum(), (weight * y).sum()
        start()
        saves_x.backward()
        with pytest.raises(RuntimeError, match="modified by an inplace operation"):
            saves_y.backward()
    assert y.tolist() == [4] * 4


def test_tensors_that_require_a_gradient(kernels, device):
    queue, add = Queue(device), kernels["add"]
    weight, plain = torch.nn.Parameter(torch.ones(4, device=device)), torch.ones(4, device=device)
    with warnings.catch_warnings(action="error"):
        queue.launch(add, 2, args={"x": plain, "y": weight[2:]})
        queue.launch(add, 4, args={"x": plain, "y": weight})
        with torch.no_grad():
            queue.launch(add, 4, args={"x": weight, "y": plain})
    assert (plain.tolist(), weight._version) == ([3, 3, 4, 4], 2)

    with pytest.warns(RuntimeWarning, match="no gradient will flow from 'y' to 'x'") as caught:
        queue.launch(add, 4, args={"x": weight, "y": plain})
    assert caught[0].filename == __file__
    message = refusal(queue.launch, add, 4, args={"x": plain, "y": weight * 2})
    assert_says(message, "argument 'y'", "gradient would then be wrong")


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_a_tensors_dtype_chooses_the_instance(kernels, device, dtype):
    x = torch.tensor([1.5, -2, 3], dtype=getattr(torch, dtype), device=device)
    launch(kernels["affine"], 3, args={"x": x, "w": x, "y": (y := torch.empty_like(x)), "b": 1})
    assert y.tolist() == [3.25, 5, 10]


def test_tuning_leaves_a_parameter_alone(kernels):
    weight = torch.nn.Parameter(torch.ones(64))
    args = {"x": torch.ones(64), "y": weight}
    assert tune(kernels["add"], 64, args=args, local_sizes=[32], queue=Queue("cpu")).best.seconds
    assert (weight._version, weight.sum().item()) == (0, 64)


def test_the_tensors_must_share_a_device(kernels):
    args = {"x": torch.ones(4), "y": torch.ones(4, device="meta")}
    assert "cpu and meta" in refusal(launch, kernels["add"], 4, args=args)
    assert "none" in refusal(launch, kernels["add"], 4, args={"x": None, "y": None})


def test_a_launch_goes_to_the_current_stream_of_a_fake_gpu(kernels, driver, monkeypatch):
    class OnGpu(torch.Tensor):
        device = torch.device("cuda:0")

        def __dlpack_device__(self):
            return 2, 0

        def __dlpack__(self, *, stream, max_version):
            assert stream == current.cuda_stream
            return self.numpy().__dlpack__(max_version=max_version)

    current = SimpleNamespace()
    monkeypatch.setattr(torch.cuda, "current_stream", lambda device: current)
    monkeypatch.setattr(launching, "_cuda_queues", {})
    x, y = torch.ones(4).as_subclass(OnGpu), torch.zeros(4).as_subclass(OnGpu)
    for done, stream in enumerate([driver.new_stream(), driver.new_stream()] * 2):
        current.cuda_stream = stream
        launch(kernels["add"], 4, args={"x": x, "y": y})
        assert y.tolist() == [done] * 4
        driver.drain(stream)
        assert y.tolist() == [done + 1] * 4
    assert "cuStreamWaitEvent" not in driver.calls and "cuStreamSynchronize" not in driver.calls
    assert driver.calls.count("cuModuleLoadDataEx") == 2  # each entry once, for both streams


@pytest.mark.parametrize("device", ["cuda"], indirect=True)
def test_side_streams_and_graphs_on_cuda(kernels, device):
    x, y = torch.zeros(1 << 20, device=device), torch.zeros(1 << 20, device=device)
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        torch.cuda._sleep(100_000_000)  # a launch on any other stream would see zeros
        x += 1
        launch(kernels["add"], len(x), args={"x": x, "y": y})
    side.synchronize()
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        launch(kernels["add"], len(x), args={"x": x, "y": y})
    graph.replay(), graph.replay()
    assert y.unique().tolist() == [3]
