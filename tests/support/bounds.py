"""IR from clang, and the bounds that LLVM makes of a module."""

import re

import llvmlite.binding as llvm
from support.compiling import HEADER, ROOT

from sycl2ptx.nvptx.compiler import compile_to_ptx

IR = ROOT / "tests" / "data" / "ir"

TWO_KERNELS = f"""{HEADER}
void run(sycl::queue &q, sycl::nd_range<1> range, int *out) {{
  q.parallel_for<class bounded>(range, [=] [[intel::max_work_group_size(1, 1, 128),
      intel::min_work_groups_per_cu(4)]] (sycl::nd_item<1>) {{ *out = 1; }});
  q.parallel_for<class plain>(sycl::nd_range<1>(640, 64), [=](sycl::nd_item<1>) {{ *out = 2; }});
}}
"""


def bounds_in(ptx):
    """Each entry's directives, on one line."""
    heads = re.findall(r"\.entry ([\w$]+)\(.*?\)(.*?)\{", ptx, re.DOTALL)
    return {name: " ".join(re.sub("//.*", "", head).split()) for name, head in heads}


def bounds_by_llvm(ir):
    return bounds_in(compile_to_ptx(str(llvm.parse_assembly(ir)), "sm_90", level=0))
