import re

import numpy as np
import pytest
from support.library import run


def test_a_stream_prints_swizzles_pointers_and_nd_ranges(queue, capfd):
    body = """int4 v(1, 2, 3, 4);
              out << v.wx() << ' ' << it.get_nd_range() << ' '
                  << global_ptr<char>((char*)x) << endl;"""
    run(queue, body, host="stream out(1024, 256, h);", x=np.full(1, 65))
    expected = r"\{4, 1\} nd_range\(global_range: \{1\}, local_range: \{1\}\) 0x[0-9a-f]+\n"
    assert re.fullmatch(expected, capfd.readouterr().out)


def printed(queue, capfd, body, size=1, host="stream out(1 << 20, 256, h);", **arrays):
    run(queue, body, (size,), host=host, **arrays)
    return capfd.readouterr().out


def test_floating_numbers_are_printed_as_by_c(queue, capfd):
    edges = [0, -0.0, 0.5, 1.5, 2.5, 0.125, 9.9999995, 999999.5, 1e5, 1e6, 1e-4, 9.99999e-5, 1e22]
    edges += [5e-324, 2.0**-1022, 1.7976931348623157e308, np.inf, -np.inf, np.nan, 0.05, 1e9 - 0.1]
    generator = np.random.default_rng(0)
    x = np.array([*edges, *generator.normal(size=20) * 10.0 ** generator.integers(-12, 12, 20)])
    body = f"""for (int k = 0; k < {len(x)}; ++k) {{
      for (int digits : {{0, 1, 6, 20}})
        out << setprecision(digits) << defaultfloat << x[k] << ' ' << scientific << x[k] << ' '
            << fixed << x[k] << endl;
      out << hexfloat << x[k] << endl;
    }}"""
    expected = []
    for value in x.tolist():
        expected += [" ".join(f"{value:.{n}{kind}}" for kind in "gef") for n in (0, 1, 6, 20)]
        expected.append(re.sub(r"\.?0*p", "p", value.hex()).replace("0xp", "0x0p"))
    assert printed(queue, capfd, body, x=x).splitlines() == expected


def test_manipulators_last_as_in_dpcpp(queue, capfd):
    body = """out << hex << 255 << ' '; out << showbase << -1 << ' ' << oct << 8 << dec << endl;
              out << setw(4) << 1 << "|" << 2.5f << '|'; out << -12345 << setw(0) << endl;
              out << showpos << 5 << ' ' << noshowpos << LONG_MIN << ' ' << ~0ul << endl;"""
    assert printed(queue, capfd, body).splitlines() == [
        "ff 0xffffffff 010",
        "   1| 2.5|-12345",
        f"+5 {-(2**63)} {2**64 - 1}",
    ]


@pytest.mark.parametrize("size", ["8192", 'atoi(getenv("N"))'])
def test_what_lies_between_two_flushes_stays_together(queue, capfd, size):
    """The barriers make the work-items take turns."""
    count = 1000 if size == "8192" else 500
    body = f"""for (int k = 0; k < {count}; ++k) {{ out << i << '%' << 0.5 << " "; it.barrier(); }}
               out << endl;"""
    lines = printed(queue, capfd, body, 2, f"stream out(1 << 20, {size}, h);").splitlines()
    assert sorted(lines) == [f"{i}%0.5 " * count for i in range(2)]


def test_a_kernel_can_ask_a_stream_for_its_sizes(queue):
    x = np.zeros(2, np.int64)
    body = "x[0] = out.size(), x[1] = out.get_max_statement_size();"
    run(queue, body, host="stream out(1000, 30, h);", x=x)
    assert x.tolist() == [1000, 30]
