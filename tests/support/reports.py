"""Kernels whose figures are known, and their reports."""

from functools import cache

from support.compiling import ROOT, lambda_kernel

import sycl2ptx
from sycl2ptx.report import build_report

HEAVY = ROOT / "examples" / "register_heavy.cpp"

# Keeps 80 numbers alive around a loop.
CHURN = """
float churn(const unsigned *in) {
  float x[80], sum = 0;
  _Pragma("unroll") for (int i = 0; i < 80; ++i) x[i] = in[i];
  for (unsigned step = 0; step < in[80]; ++step)
    _Pragma("unroll") for (int i = 0; i < 80; ++i) x[i] = x[i] * x[(i + 7) % 80] + 1;
  _Pragma("unroll") for (int i = 0; i < 80; ++i) sum += x[i];
  return sum;
}"""


def hungry_kernel(attributes="", specifier="inline"):
    body = "out[item.get_global_id(0)] = churn(out + item.get_global_id(0));"
    return lambda_kernel(attributes, body=body, prelude=specifier + CHURN)


def report_of(source, what_if=False, **options):
    return build_report(list(sycl2ptx.compile(source, **options).kernels.values()), what_if)


def figures_of(source, what_if=False, **options):
    (kernel,) = report_of(source, what_if, **options).kernels
    return kernel


@cache
def heavy_kernel():
    return sycl2ptx.compile_file(HEAVY).kernels["lorenz96"]


@cache
def heavy_report():
    return build_report([heavy_kernel()])
