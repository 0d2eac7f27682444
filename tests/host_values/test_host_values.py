"""The host's value types and functions are held to the kernels': the same expressions are compiled
by both compilers, and must give the same types and values."""

import ctypes
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support.compiling import ROOT

import sycl2ptx
from sycl2ptx.frontend.library import host_math_header as math_header
from sycl2ptx.frontend.library import math_rows
from sycl2ptx.frontend.library.math_table import parse_row

HERE = Path(__file__).parent
CONTAINERS = "scalar vec marray id range".split()
ELEMENTS = """half bfloat16 float double bool char schar uchar short ushort int uint long ulong
    longlong ulonglong""".split()
EPSILONS = {"float": 2.0**-23, "double": 2.0**-52}
ROOM = 4096  # for one work-item's entries

FLOATS = np.array([0.3, -0.75, 1, 2.5, -7.125, 0, 60000.7, 3e-6, np.inf, np.nan, -2, 0.5, -0.0])
INTEGERS = np.array([0, 1, -1, 77, -128, 2**31 - 1, 2**63 - 1, 1 - 2**63, 0x1234_5678_9ABC_DEF1])
COUNT = len(FLOATS) ** 2
PLACES = np.arange(COUNT)


def triples(values):
    """Every pair of the values, each with a third."""
    steps = PLACES, PLACES // len(values), PLACES * 5 + PLACES // len(values)
    return np.stack([values[each % len(values)] for each in steps], axis=1)


def call_of(namespace, row, type_):
    """A call of the row's function, and then what it has written through a pointer."""
    is_integer = type_.removeprefix("u").startswith(("char", "schar", "short", "int", "long"))
    operands = iter("abc" if is_integer else "xyz")
    width = type_[-1] if type_[-1].isdigit() else ""
    spellings = {"int": "int(a % 12)", "T*": "&whole", "int*": "&number"}
    arguments = [spellings.get(each) or f"{type_}({next(operands)})" for each, _ in row.parameters]
    call = f"{namespace}::{row.name}({', '.join(arguments)})"
    yield from (
        f"[&] {{ {declaration}{{}}; {call}; return {name}; }}()"
        for declaration, name in ((f"{type_} whole", "whole"), (f"int{width} number", "number"))
        if f"&{name}" in arguments
    )
    if "&" not in call:
        yield call
    else:
        declaration = f"{type_} whole" if row.writes_through_t else f"int{width} number"
        yield f"[&] {{ {declaration}; return {call}; }}()"


def table_calls():
    floating = math_rows.STANDARD | math_rows.SYCL_ONLY
    families = [
        ("sycl", floating, ("double", "float2", "half")),
        ("sycl", math_rows.ANY_NUMBER, ("half", "float", "ushort2", "long")),
        ("sycl", math_rows.INTEGER, ("schar", "uint2", "long", "ulong")),
        ("native", math_rows.APPROXIMATE, ("float2",)),
        ("half_precision", math_rows.HALF_PRECISION, ("float",)),
    ]
    for namespace, rows, types in families:
        for entry in rows.items():
            for type_ in types:
                yield from call_of(namespace, parse_row(*entry), type_)


LINES = (HERE / "expressions.txt").read_text().splitlines()
EXPRESSIONS = [line for line in LINES if line and not line.startswith("#")] + list(table_calls())
RECORDINGS = "\n".join(f"record({expression});" for expression in EXPRESSIONS)
EVALUATE = f"""{(HERE / "recording.hpp").read_text()}
    void evaluate(size_t i, const double* floats, const long* integers, long* entries) {{
      double x = floats[3 * i], y = floats[3 * i + 1], z = floats[3 * i + 2];
      long a = integers[3 * i], b = integers[3 * i + 1], c = integers[3 * i + 2];
      const half h = x; const bfloat16 bf = x; const int4 v(a, b, c, 7); const uchar2 u(a, b);
      const float4 f(x, y, z, 1); const mdouble3 m(x, y, z);
      recorder record{{entries + i * {ROOM}}};
      {RECORDINGS}
    }}"""
PARAMETERS = "const double* floats, const long* integers, long* entries"


def arrays():
    entries = np.zeros((COUNT, ROOM), np.int64)
    return {"floats": triples(FLOATS), "integers": triples(INTEGERS), "entries": entries}


def decoded(entries):
    """Each expression's type, and its values with a row for each work-item."""
    start = 0
    for _ in EXPRESSIONS:
        container, element, count = entries[0, start : start + 3]
        values = entries[:, start + 3 : start + 3 + count]
        is_floating = element <= ELEMENTS.index("double")
        type_ = CONTAINERS[container], ELEMENTS[element], int(count)
        yield type_, values.view(np.float64) if is_floating else values
        start += 3 + count


@pytest.fixture(scope="module")
def in_kernel():
    source = f"""#include <sycl/sycl.hpp>
        {EVALUATE}
        void launch(queue& q, {PARAMETERS}) {{
          q.parallel_for({COUNT}, [=](id<1> i) {{ evaluate(i, floats, integers, entries); }});
        }}"""
    program = sycl2ptx.compile(source, contract=False)
    queue, arguments = sycl2ptx.Queue("cpu"), arrays()
    queue.launch(*program.kernels.values(), (COUNT,), args=arguments)
    queue.wait()
    return list(decoded(arguments["entries"]))


def host_compile(compiler, source, *flags):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    warnings = "-Wall", "-Wextra", "-Werror", "-Wno-parentheses"
    command = [compiler, *warnings, f"-I{ROOT}/host/include", *flags, "-xc++", "-"]
    source = f"#include <sycl/work_items.hpp>\n{source}"
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def agree(expression, element, ours, theirs):
    if ours.dtype.kind == "i":
        return ours == theirs
    close = np.isclose(ours, theirs, rtol=4 * EPSILONS.get(element, 0), atol=0, equal_nan=True)
    if re.search("min|max|clamp", expression):  # either of two zeros will do
        return close
    return close & ((ours != 0) | (np.signbit(ours) == np.signbit(theirs)))


@pytest.mark.parametrize(("compiler", "standard"), [("g++", 17), ("clang++", 20)])
def test_the_host_computes_what_a_kernel_does(compiler, standard, in_kernel, tmp_path):
    source = f"""{EVALUATE}
        extern "C" void run({PARAMETERS}) {{
          for (size_t i = 0; i < {COUNT}; ++i) evaluate(i, floats, integers, entries);
        }}"""
    library = tmp_path / "values.so"
    flags = f"-std=c++{standard}", "-DSYCL_SIMPLE_SWIZZLES", "-shared", "-fPIC", f"-o{library}"
    host_compile(compiler, source, *flags)
    arguments = arrays()
    ctypes.CDLL(library).run(*(array.ctypes for array in arguments.values()))

    differences = []
    results = zip(EXPRESSIONS, decoded(arguments["entries"]), in_kernel, strict=True)
    for expression, (type_, values), (kernel_type, kernel_values) in results:
        if type_ != kernel_type:
            differences.append(f"{expression}: {type_}, but {kernel_type} in a kernel")
        elif not (agreed := agree(expression, type_[1], values, kernel_values).all(axis=1)).all():
            i = agreed.argmin()
            differences.append(
                f"{expression}: {values[i]}, but {kernel_values[i]} in a kernel,"
                f" for {arguments['floats'][i]} and {arguments['integers'][i]}"
            )
    assert not differences, "\n".join(differences)


def test_half_converts_as_numpy_does_and_names_stay_usable_beside_std(tmp_path):
    source = """#include <algorithm>
        #include <sstream>
        using namespace std;
        using namespace sycl;
        extern "C" void convert(int count, const float* wide, half* narrow, float* back) {
          for (int i = 0; i < count; ++i) narrow[i] = wide[i], back[i] = narrow[i];
        }
        extern "C" bool unqualified() {
          half h;
          stringstream("2.25") >> h;
          ostringstream text;
          text << sqrt(h) << ' ' << sqrt(4.0f) << ' ' << sqrt(9) << ' ' << pow(2.0f, 3) << ' '
               << min(1, 2) << ' ' << max(1.5f, 2) << ' ' << clamp(7, 0, 5) << ' ' << abs(-3) << ' '
               << exp(0.0) << ' ' << isnan(1.0f) << ' ' << floor(float2(2.5f)).y() << ' '
               << (hash<half>()(0.0f) == hash<half>()(-0.0f));
          return text.str() == "1.5 2 3 8 1 2 5 3 1 0 2 1";
        }"""
    host_compile("g++", source, "-std=c++17", "-shared", "-fPIC", f"-o{tmp_path}/half.so")
    library = ctypes.CDLL(tmp_path / "half.so")
    library.unqualified.restype = ctypes.c_bool
    assert library.unqualified()

    # Every `half`, the ties between neighbours, and the floats on each side of those.
    every = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)
    with np.errstate(invalid="ignore", over="ignore"):
        ties = np.append((every[:-1] + every[1:]) / 2, np.float32([65520, 1e30, 1e-40]))
        wide = np.concatenate([every, ties, np.nextafter(ties, 0), np.nextafter(ties, np.inf)])
        expected = wide.astype(np.float16)
    narrow, back = np.empty_like(expected), np.empty_like(wide)
    library.convert(len(wide), wide.ctypes, narrow.ctypes, back.ctypes)
    np.testing.assert_array_equal(narrow, expected)
    np.testing.assert_array_equal(back, expected)
    np.testing.assert_array_equal(np.signbit(back), np.signbit(wide))


def test_the_math_header_is_current():
    hint = "run `python -m sycl2ptx.frontend.library.host_math_header`"
    assert math_header.HEADER.read_text() == math_header.header_text(), hint
