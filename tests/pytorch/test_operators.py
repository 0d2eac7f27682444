"""Kernels as operators: under opcheck, `torch.compile` and autograd."""

import re

import pytest
from support.launch_kernels import assert_says, refusal
from support.manual import page

from sycl2ptx import Groups, Local, OptionError, Strided

torch = pytest.importorskip("torch")
from sycl2ptx.pytorch import launch, sycl_op  # noqa: E402

Tensor = torch.Tensor


def compiled(function, **keywords):
    return torch.compile(function, fullgraph=True, backend="aot_eager", **keywords)


@pytest.fixture(scope="module")
def affine(kernels):
    def times(x, w, b=0.0):
        y = x.new_empty(x.shape)
        launch(kernels["affine"], x.numel(), args={"x": x, "w": w, "y": y, "b": b})
        return y

    def backward(dy, w, x):
        return (dy, None) if w is None else (times(dy, w), times(dy, x))

    @sycl_op("tests::affine", backward=backward)
    def affine(x: Tensor, w: Tensor | None = None, *, b: float = 0.0) -> Tensor:
        return times(x, w, b)

    return affine


@pytest.fixture(scope="module")
def add_(kernels):
    @sycl_op("tests::add_", mutates="y")
    def add_(y: Tensor, x: Tensor) -> None:
        launch(kernels["add"], y.numel(), args={"x": x, "y": y})

    return add_


def test_the_manuals_example_prints_what_its_comment_says(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", page("pytorch.md"), re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^print.*  # (.*)", example)


@pytest.mark.filterwarnings("ignore:`torch.jit.script`")  # which PyTorch's own `jvp` calls
def test_an_operator_with_a_gradient(affine, device):
    x = torch.randn(2, 3, device=device, dtype=torch.float64, requires_grad=True)
    w = torch.nn.Parameter(torch.randn_like(x))
    torch.library.opcheck(affine, (x, w), {"b": 2.0})
    assert torch.autograd.gradcheck(affine, (x, w)) and torch.autograd.gradcheck(affine, (x,))

    # The sum sends back a gradient whose strides are 0.
    total = compiled(lambda x, w: (affine(x, w, b=1.0) + torch.ops.tests.affine(x)).sum())(x, w)
    torch.testing.assert_close(total, (x * w + 1 + x).sum())
    torch.testing.assert_close(torch.autograd.grad(total, (x, w)), (w + 1, x))
    with torch.inference_mode():
        torch.testing.assert_close(affine(x.clone(), w), x * w)
    (dx,) = torch.autograd.grad(affine(x, w).sum(), x, create_graph=True)
    with pytest.raises(RuntimeError, match="no autograd formula"):
        dx.sum().backward()
    assert "forward-mode" in refusal(torch.func.jvp, affine, (x.detach(),), (w.detach(),))


def test_a_strided_view_of_any_size_compiles_once(kernels, device):
    @sycl_op("tests::row_sums")
    def row_sums(x: Tensor) -> Tensor:
        (rows, n), (down, across) = x.shape, x.stride()
        args = {"x": Strided(x), "down": down, "across": across, "n": n, "row": Local(n)}
        launch(kernels["row_sums"], Groups(rows), args={**args, "y": (y := x.new_empty(rows))})
        return y

    function = compiled(lambda x: row_sums(x.T[1:, ::2]), dynamic=True)
    for shape, stance in [((9, 6), "default"), ((21, 8), "fail_on_recompile")]:
        x = torch.randn(shape, device=device)
        with torch.compiler.set_stance(stance):
            torch.testing.assert_close(function(x), x.T[1:, ::2].sum(1))
    assert row_sums(torch.ones(3, device=device).expand(2, 3)).tolist() == [3, 3]
    assert row_sums(torch.ones(5, 3, device="meta")).shape == (5,)


def test_an_operator_that_writes_in_place(add_, device):
    x, weight = torch.ones(4, device=device), torch.nn.Parameter(torch.ones(4, device=device))
    torch.library.opcheck(add_, (x.clone(), x))
    loss = (weight * weight).sum()
    with torch.no_grad():
        add_(weight, x)
        compiled(lambda: add_(weight, x))()
    assert weight.tolist() == [3] * 4
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    assert "torch.no_grad()" in refusal(add_, weight * 2, x)
    assert "torch.no_grad()" in refusal(torch.ops.tests.add_, x, weight)
    add_(x, x)
    assert x.tolist() == [2] * 4


def test_a_write_to_an_input_must_be_declared(kernels, device):
    @sycl_op("tests::undeclared")
    def undeclared(x: Tensor) -> Tensor:
        launch(kernels["add"], 2, args={"x": (y := torch.ones_like(x)), "y": x[2:]})
        return y

    x = torch.zeros(4, device=device)
    with torch.inference_mode():
        assert_says(refusal(undeclared, x.clone()), "input 'x'", "mutates=")
    assert "mutates=" in refusal(undeclared, x) and not x.any()


def test_several_results_and_what_a_backward_function_must_return():
    def backward(d_exp, d_places, output, scale):
        return (d_exp * output[0] * scale, None)[:returned]

    @sycl_op("tests::pair", backward=backward)
    def pair(x: Tensor, scale: float, unused: Tensor) -> tuple[Tensor, Tensor]:
        return (x * scale).exp(), x.argsort()

    x, returned = torch.randn(3, dtype=torch.float64, requires_grad=True), 2
    assert torch.autograd.gradcheck(lambda x: pair(x, 2.0, torch.ones(1))[0], (x,))
    assert "'unused' requires a gradient" in refusal(pair(x, 2.0, x)[0].sum().backward)
    returned = 1
    assert "for each of x, unused" in refusal(pair(x, 2.0, x)[0].sum().backward)


def test_what_cannot_be_registered():
    def copy(values: Tensor) -> Tensor: ...

    def first(values: list[Tensor]) -> Tensor: ...

    for function, name, keywords, reason in [
        (copy, "copy", {}, "library::"),
        (copy, "tests::copy", {"backward": lambda dy, value: dy}, "did you mean 'values'"),
        (copy, "tests::copy", {"backward": lambda: None}, "a gradient for each result"),
        (copy, "tests::copy", {"backward": lambda dy: dy, "mutates": ["values"]}, "in place"),
        (first, "tests::first", {"backward": lambda dy: dy}, "no list of tensors"),
    ]:
        with pytest.raises(OptionError, match=reason):
            sycl_op(name, **keywords)(function)
    assert not hasattr(torch.ops.tests, "copy")
