"""Calls a SYCL kernel on PyTorch tensors, without a copy and on PyTorch's own stream."""

from pathlib import Path

import torch

import sycl2ptx

kernel = sycl2ptx.compile_file(Path(__file__).with_suffix(".cpp")).kernels["softmax"]

if torch.cuda.is_available():
    queue = sycl2ptx.Queue("cuda:0", stream=torch.cuda.current_stream(0))
else:
    queue = sycl2ptx.Queue("cpu")


def softmax(logits):
    rows, columns = logits.shape
    out = torch.empty(rows, columns, device=logits.device)
    args = {"logits": logits.detach().contiguous(), "out": out, "columns": columns}
    queue.launch(kernel, (rows * 128,), (128,), args=args)
    return out  # PyTorch's current stream waits for the kernel, so we need not


logits = torch.randn(32, 1000, device=queue.device)
torch.testing.assert_close(softmax(logits), torch.softmax(logits, dim=1))
print(f"the softmax on {queue.device} matches PyTorch")
