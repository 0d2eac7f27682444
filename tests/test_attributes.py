"""The recorded cases of attributes, and what Python sees of them. lit/ has the rules."""

import json

import pytest
from support.compiling import HEADER, ROOT, directives, errors_of, lambda_kernel, warnings_of

import sycl2ptx

CASES = [
    json.loads(line)
    for line in (ROOT / "tests/data/attribute-cases.jsonl").read_text().splitlines()
]
DIRECTIVES = ("maxntid", "reqntid", "minnctapersm", "maxclusterrank")


@pytest.mark.parametrize("before_parameters", [False, True], ids=["after", "before"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_recorded_case(case, before_parameters):
    source = lambda_kernel(
        case["attrs"], case["dims"], prelude=case["prelude"], before_parameters=before_parameters
    )
    if case["expect"] == "error":
        (error,) = errors_of(source, arch=case["arch"])
        assert case["attrs"] in error.source_line
        return
    program = sycl2ptx.compile(source, arch=case["arch"])
    assert bool(program.diagnostics) == (case["expect"] == "warning"), program.diagnostics
    assert directives(program.ptx) == {name: case[name] for name in DIRECTIVES if case[name]}
    assert program.cubin.startswith(b"\x7fELF")


def test_each_instantiation_has_its_own_bounds():
    program = sycl2ptx.compile(f"""{HEADER}
        constexpr int twice(int n) {{ return 2 * n; }}
        template <int N> void fill(sycl::queue &q, sycl::nd_range<1> r, int *out) {{
          q.parallel_for(r, [=](sycl::nd_item<1>) [[sycl::reqd_work_group_size(twice(N))]] {{
            *out = N;
          }});
        }}
        void run(sycl::queue &q, sycl::nd_range<1> r, int *out) {{
          fill<16>(q, r, out);
          fill<48>(q, r, out);
        }}""")
    assert {name: dict(kernel.bounds) for name, kernel in program.kernels.items()} == {
        "fill<16>": {"reqd_work_group_size": (32,)},
        "fill<48>": {"reqd_work_group_size": (96,)},
    }


def test_the_switches_of_a_warning():
    source = lambda_kernel("[[intel::max_work_group_size(32, 1, 1)]]")
    assert [each.flag for each in warnings_of(sycl2ptx.compile(source))] == ["dimension-order"]
    assert not sycl2ptx.compile(source, disabled_warnings=["dimension-order"]).diagnostics
    (error,) = errors_of(source, warnings_are_errors=True)
    assert error.flag == "dimension-order"
