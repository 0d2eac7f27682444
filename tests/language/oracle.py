"""Has the host's compiler run many generated programs at one go."""

import ctypes
import re
import subprocess
import tempfile
from pathlib import Path

from support.language import GXX

_QUEUE = """namespace sycl {
struct handler { template <class Name = void, class F> void single_task(const F &f) { f(); } };
struct queue : handler { template <class F> void submit(F f) { f(*(handler *)this); } };
}"""
_MOST_ROUNDS = 12


class Rejected(Exception):
    pass


def includes(samples):
    headers = sorted({header for sample in samples for header in sample.headers})
    return "".join(f"#include <{header}>\n" for header in headers)


def in_namespace(number, sample):
    """Messages then name the program, and count its own lines."""
    return f'namespace program{number} {{\n#line 1 "program{number}"\n{sample.source}\n}}\n'


def _host_source(samples):
    parts = [includes(samples), *dict.fromkeys(sample.host_prelude for sample in samples)]
    parts += [_QUEUE] * any(sample.launches for sample in samples)
    for number, sample in enumerate(samples):
        before, queue = ("sycl::queue q;", "q,") if sample.launches else ("", "")
        call = f"{before} program{number}::entry({queue} data);"
        parts.append(in_namespace(number, sample))
        parts.append(f'extern "C" void start{number}(unsigned long *data) {{ {call} }}')
    return "\n".join(parts)


def _rejected_lines(messages):
    """Each error's program and line. One inside a template is blamed on the line that uses it."""
    rejected, user = set(), None
    for file, line, text in re.findall(r"^(\S+?):(\d+):\d+: (.*)", messages, re.MULTILINE):
        place = (int(file[len("program") :]), int(line)) if file.startswith("program") else None
        if text.endswith("required from here"):
            user = place
        elif text.startswith(("error", "warning: ISO C++ says")):
            rejected |= {user or place} - {None}
            user = None
        elif text.startswith("note"):
            user = None
    return rejected


def _build(samples, library, compiler):
    """The samples without their invalid lines."""
    samples = list(samples)
    is_pruned = any(sample.is_pruned for sample in samples)
    flags = ["-pedantic-errors", "-fno-diagnostics-show-caret"] if is_pruned else ["-w"]
    command = [compiler, *GXX[1:], *flags, "-shared", "-fPIC", "-o", library, "-x", "c++", "-"]
    for _ in range(_MOST_ROUNDS):
        built = subprocess.run(command, input=_host_source(samples), capture_output=True, text=True)
        rejected = _rejected_lines(built.stderr)
        if built.returncode == 0 and not rejected:
            return samples
        if not rejected or not all(samples[number].is_pruned for number, _ in rejected):
            break
        for number, line in rejected:
            lines = samples[number].source.split("\n")
            lines[line - 1] = ""
            samples[number] = samples[number]._replace(source="\n".join(lines))
    raise Rejected(f"a generator wrote what {compiler} rejects:\n{built.stderr[:4000]}")


def run(samples, compiler=GXX[0]):
    """Each sample as g++ accepted it, with what it makes of its data."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "programs.so"))
        samples = _build(samples, path, compiler)
        library = ctypes.CDLL(path)
    answers = []
    for number, sample in enumerate(samples):
        data = sample.data.copy()
        getattr(library, f"start{number}")(ctypes.c_void_p(data.ctypes.data))
        answers.append((sample, data))
    return answers


def is_disputed(sample, expected, compiler):
    """Whether another compiler rejects what g++ accepted, or computes something else."""
    try:
        ((_, data),) = run([sample._replace(is_pruned=False)], compiler)
    except Rejected:
        return True
    return bool((data != expected).any())
