"""Makes a PyTorch operator of two SYCL kernels, for any device, with a gradient."""

from pathlib import Path

import torch
from torch import Tensor

from sycl2ptx import Groups, compile_file
from sycl2ptx.pytorch import launch, sycl_op

kernels = compile_file(Path(__file__).with_suffix(".cpp")).kernels


def softmax_backward(dy: Tensor, output: Tensor) -> Tensor:
    rows, columns = output.shape
    dx = torch.empty_like(output)
    args = {"dy": dy, "y": output, "dx": dx, "columns": columns}
    launch(kernels["softmax_backward"], Groups(rows), args=args)
    return dx


@sycl_op("example::softmax", backward=softmax_backward)
def softmax(x: Tensor) -> Tensor:
    rows, columns = x.shape
    y = x.new_empty(rows, columns)
    launch(kernels["softmax"], Groups(rows), args={"x": x.contiguous(), "y": y, "columns": columns})
    return y


device = "cuda" if torch.cuda.is_available() else "cpu"
x = torch.randn(32, 1000, device=device, requires_grad=True)
weights = torch.randn_like(x)

# Without `backend=`, PyTorch also generates code for its own operators, which takes longer.
compiled = torch.compile(lambda x: softmax(x * 2), fullgraph=True, backend="aot_eager")
ours, theirs = compiled(x), torch.softmax(x * 2, dim=1)
torch.testing.assert_close(ours, theirs)
torch.testing.assert_close(*(torch.autograd.grad(y, x, weights) for y in (ours, theirs)))
print(f"the softmax on {device} matches PyTorch, and so does its gradient")
