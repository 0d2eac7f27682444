"""Builds and drives tests/whole_programs/launcher: the C++ runtime without the SYCL library."""

import os
import struct
import subprocess
from pathlib import Path

from sycl2ptx.building.kernel_object import scheduler_object
from sycl2ptx.core.description import Description
from sycl2ptx.core.program_kernels import LaunchNeeds, Piece, ProgramKernel, Variant

TESTS = Path(__file__).parent.parent
FOLDER, RUNTIME = TESTS / "whole_programs/launcher", TESTS.parent / "host/runtime"
INCLUDES = [f"-I{RUNTIME}", f"-I{RUNTIME.parent / 'include'}"]
_ROOM_FOR_A_VIEW = 128


def variant_of(kernel):
    """Its function object has room for any view at each parameter."""
    pieces = []
    for number, parameter in enumerate(kernel.parameters):
        name, layout = parameter.name, parameter.layout
        piece = Piece("bytes", name, number, 0, number * _ROOM_FOR_A_VIEW, layout.size)
        if layout.kind.endswith("accessor"):
            piece = piece._replace(kind=layout.kind, layout=layout)
        elif parameter.default:
            piece = piece._replace(kind="constant", identity=name, initial=parameter.default)
        elif name == "counter":
            initial = struct.pack("i", 40)
            piece = piece._replace(kind="device_global", size=4, identity=name, initial=initial)
        elif parameter.least_bytes:
            piece = piece._replace(kind="reduction", source=0)
        pieces.append(piece)
    return Variant(kernel.arch, description_of(kernel), kernel.lowered, tuple(pieces))


def description_of(kernel):
    return Description(*(getattr(kernel, name) for name in Description._fields[:9]))


def program_kernel(number, *variants, runs_on_cpu=True):
    cpu = variants[-1]
    if not runs_on_cpu:  # which saves the time of compiling for it
        cpu = cpu._replace(lowered=cpu.lowered._replace(inline_ptx_at="nowhere"))
    is_hierarchical = cpu.description.name == "hierarchical"
    return ProgramKernel(struct.pack("<2Q", number, 0), variants, cpu, LaunchNeeds(is_hierarchical))


class Launcher:
    def __init__(self, folder, sanitizers):
        self.folder, self._path = folder, folder / "launcher"
        sources = [
            path for each in ("kernels", "bounds", "cpu") for path in RUNTIME.glob(f"{each}/*.cpp")
        ]
        sources += [RUNTIME / "platform/errors.cpp", FOLDER / "launcher.cpp"]
        (folder / "all.cpp").write_text("".join(f'#include "{each}"\n' for each in sources))
        (folder / "scheduler.o").write_bytes(scheduler_object())
        flags = [f"-fsanitize={sanitizers}", "-fno-sanitize-recover=all", "-rdynamic"]
        self._compile("-std=c++17", *flags, *INCLUDES, "all.cpp", "scheduler.o", "-o", self._path)

    def library(self, name, kernel_object):
        (self.folder / f"{name}.o").write_bytes(kernel_object)
        self._compile("-shared", "-Wl,-z,text,--fatal-warnings", f"{name}.o", "-o", f"{name}.so")
        return self.folder / f"{name}.so"

    def _compile(self, *arguments):
        subprocess.run(["g++", *arguments], cwd=self.folder, check=True)

    def answers(self, lines, check=False):
        run = subprocess.run(
            [self._path],
            input="\n".join(lines),
            env=os.environ | {"SYCL2PTX_CHECK": str(int(check))},
            capture_output=True,
            text=True,
            check=False,
        )
        *answers, printed_at_exit = run.stdout.split("\f\n")
        assert (run.returncode, run.stderr, printed_at_exit) == (0, "", "")
        return [each.removesuffix("\n") for each in answers]


def line(number, sizes=None, local=None, **settings):
    """A launch for `Launcher.answers`."""
    given = {"global": sizes, "local": local, **settings}
    words = [
        f"{name}={','.join(str(int(each) % 2**64) for each in _as_tuple(value))}"
        for name, value in given.items()
        if value is not None and value is not False
    ]
    return " ".join([str(number), *words])


def _as_tuple(value):
    return value if isinstance(value, tuple | list) else (value,)


_ERROR_CODES = """success runtime kernel accessor nd_range event kernel_argument build invalid
    memory_allocation platform profiling feature_not_supported kernel_not_supported""".split()


def error(code, text=""):
    """How the launcher prints a sycl::exception."""
    return f"error {_ERROR_CODES.index(code)}: {text}"
