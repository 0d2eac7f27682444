import marshal
import os
import shutil
import subprocess
import sys
import zlib
from collections import Counter

import pytest
from support.compiling import ROOT, SAXPY

import sycl2ptx
from sycl2ptx.cache import records, results, store
from sycl2ptx.compiling import caching, pipeline
from sycl2ptx.compiling import front_end as stages
from sycl2ptx.core import stamps
from sycl2ptx.core.derived_cache import DRAFT_SUFFIX, cache_folder, write_entry
from sycl2ptx.frontend.source import Source
from sycl2ptx.nvptx import compiler, ptxas
from sycl2ptx.options import Options

KERNEL = """#include <sycl/sycl.hpp>
#ifndef VALUE
#define VALUE 1000
#endif
void k(sycl::queue q, int *out) { q.single_task([=] { *out = VALUE; }); }
"""
EVERY_STAGE = {"translate": 1, "compile_to_ptx": 1, "assemble": 1}


class Cache:
    """An empty cache, and a count of the stages that really ran."""

    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch, self._ran = folder, monkeypatch, Counter()
        monkeypatch.setattr(store, "cache_folder", lambda: str(folder))
        monkeypatch.setattr(stamps, "of_compiler", lambda: stamps.COMPILER_AT_IMPORT)
        for module, name in zip((stages, compiler, ptxas), EVERY_STAGE, strict=True):
            monkeypatch.setattr(module, name, self._counted(name, getattr(module, name)))
        self.forget_memory()

    def _counted(self, name, stage):
        def run(*arguments, **keywords):
            self._ran[name] += 1
            return stage(*arguments, **keywords)

        return run

    def forget_memory(self):
        self._monkeypatch.setattr(results, "_memory", store.Memory(store.MEMORY_BYTES))

    def ran(self):
        counts, self._ran = dict(self._ran), Counter()
        return counts

    def files(self):
        return sorted(self.folder.glob("results/*/*"))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Cache(tmp_path / "cache", monkeypatch)


def write(path, text):
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "w") as file:
        file.write(text)


def value_of(prelude, **options):
    ptx = sycl2ptx.compile(prelude + KERNEL, **options).ptx
    (value,) = (number for number in range(1000, 1005) if f" {number};" in ptx)
    return value


def test_a_hit_is_the_same_program(cache):
    def build():
        program = sycl2ptx.compile("#warning old\n" + SAXPY.read_text())
        kernel = program.kernels["saxpy"]
        return repr((program.diagnostics, program.ptx, kernel.assembly("sm_90"), vars(kernel)))

    first = build()
    assert cache.ran() == EVERY_STAGE
    cache.forget_memory()
    assert build() == first
    shutil.rmtree(cache.folder)
    assert build() == first
    assert cache.ran() == {}


def test_a_cached_translation_still_has_its_headers_and_its_tree(cache):
    write("a.h", "")
    source = Source("k.cpp", '#include "a.h"\n' + KERNEL)
    first, second = (pipeline.translate([source], Options(), None) for _ in range(2))
    assert cache.ran() == {"translate": 1}
    assert (second.files, second.names) == (["a.h"], first.names)


@pytest.mark.parametrize(
    "options",
    [
        {"arch": "sm_80"},
        {"defines": {"VALUE": 7}},
        {"optimization": 0},
        {"max_linear_work_group_size": 64},
        {"ptxas_options": ["-O0"]},
    ],
    ids=str,
)
def test_options_are_part_of_the_key(cache, options):
    plain, other = (sycl2ptx.compile(KERNEL, **each).cubin for each in ({}, options))
    assert plain != other == sycl2ptx.compile(KERNEL, cache=False, **options).cubin


def test_an_edit_that_keeps_a_headers_size_and_time(cache):
    write("outer.h", '#include "inner.h"')
    for value in (1001, 1002, 1001):
        write("inner.h", f"#define VALUE {value}")
        os.utime("inner.h", (0, 0))
        assert value_of('#include "outer.h"\n') == value


@pytest.mark.parametrize(
    "prelude", ['#include "v.h"\n', "#if __has_include(<v.h>)\n#include <v.h>\n#endif\n"]
)
def test_headers_that_appear_shadow_and_vanish(cache, prelude):
    def value():
        return value_of(prelude, include_dirs=["early", "late"])

    assert value() == 1000
    write("late/v.h", "#define VALUE 1001")
    assert value() == 1001
    write("early/v.h", "#define VALUE 1002")
    assert value() == 1002
    os.remove("early/v.h")
    assert value() == 1001
    assert cache.ran()["translate"] == 4
    assert (value(), cache.ran()) == (1001, {})


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_that_becomes_a_copy_is_another_file_for_pragma_once(cache, link):
    write("a.h", "#pragma once\n#ifdef SEEN\n#define VALUE 1001\n#endif\n#define SEEN\n")
    link("a.h", "b.h")
    prelude = '#include "a.h"\n#include "b.h"\n'
    assert value_of(prelude) == 1000
    os.remove("b.h")
    shutil.copy("a.h", "b.h")
    assert value_of(prelude) == 1001


def test_a_bounds_file_is_read_anew(cache):
    for size in (64, 128):
        write("b.toml", f'version = 1\n[kernels."*"]\nmax-linear-work-group-size = {size}\n')
        assert f".maxntid {size}" in sycl2ptx.compile(KERNEL, bounds_file="b.toml").ptx


def test_another_ptxas_assembles_again(cache, monkeypatch, tmp_path):
    monkeypatch.setattr(caching, "ptxas_path", lambda: tmp_path / "ptxas")
    for version in ("1", "22"):
        write("ptxas", version)
        assert sycl2ptx.compile(KERNEL).cubin
    assert cache.ran() == EVERY_STAGE | {"assemble": 2}


@pytest.mark.parametrize("damage", ["empty", "cut", "flipped", "swapped", "foreign"])
def test_a_damaged_entry_is_a_miss_and_is_replaced(cache, damage):
    cubin = sycl2ptx.compile(KERNEL).cubin
    contents = [path.read_bytes() for path in cache.files()]
    for index, path in enumerate(cache.files()):
        data = contents[index]
        if damage == "foreign":
            write_entry(str(path), zlib.compress(marshal.dumps({"rows": [["eval", "1"]]})))
            continue
        flipped = data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]
        forms = {"empty": b"", "cut": data[:-1], "flipped": flipped, "swapped": contents[index - 1]}
        path.write_bytes(forms[damage])
    cache.ran()
    for expected in (EVERY_STAGE, {}):
        cache.forget_memory()
        assert (sycl2ptx.compile(KERNEL).cubin, cache.ran()) == (cubin, expected)


def test_a_folder_that_cannot_be_made_is_no_error(cache):
    cache.folder.write_text("a file is in the way")
    assert value_of("") == 1000


@pytest.mark.parametrize("by_option", [True, False])
def test_switched_off_it_neither_reads_nor_writes(cache, monkeypatch, by_option):
    assert sycl2ptx.compile(KERNEL).cubin
    shutil.rmtree(cache.folder)
    cache.ran()
    if not by_option:
        monkeypatch.setenv("SYCL2PTX_CACHE", "0")
    assert sycl2ptx.compile(KERNEL, cache=not by_option).cubin
    assert (cache.ran(), cache.files()) == (EVERY_STAGE, [])


def test_a_process_whose_code_was_edited_writes_nothing(cache, monkeypatch):
    monkeypatch.setattr(stamps, "of_compiler", list)
    assert (value_of(""), cache.files()) == (1000, [])


def test_both_stores_drop_what_was_used_longest_ago(cache, monkeypatch):
    monkeypatch.setenv("SYCL2PTX_CACHE_MB", "1")  # 16 KB for each folder
    for place in (store.Disk(), store.Memory(16000)):
        place.write("00a", b"a" * 8000)
        place.write("00b", b"b" * 8000)
        for path in cache.files():
            os.utime(path, (0, 0))
        assert place.read("00a")
        place.write("00c", b"c" * 8000)
        assert [bool(place.read(key)) for key in ("00a", "00b", "00c")] == [True, False, True]
        place.write("00d", b"d" * 20000)
        assert place.read("00d") is None


def test_only_our_own_files_are_deleted(cache, monkeypatch):
    monkeypatch.setenv("SYCL2PTX_CACHE_MB", "1")
    folder = cache.folder / "results/00"
    foreign = [folder / name for name in ("run.npy", "0" * 64, "00f.draft")]
    for path in (*foreign, draft := folder / f"00e.1{DRAFT_SUFFIX}"):
        write(path, "1\n" * 20_000)
        os.utime(path, (0, 0))
    store.Disk().write("00a", b"a" * 8000)
    assert store.Disk().read("00a")
    assert all(path.exists() for path in foreign) and not draft.exists()


@pytest.mark.parametrize("variable", ["SYCL2PTX_CACHE_DIR", "XDG_CACHE_HOME"])
def test_a_tilde_is_the_home_folder(monkeypatch, tmp_path, variable):
    monkeypatch.delenv("SYCL2PTX_CACHE_DIR", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv(variable, "~/c")
    assert cache_folder().startswith(str(tmp_path / "c"))


def test_only_plain_data_is_stored():
    with pytest.raises(TypeError):
        records.encode([print])


def test_processes_share_entries_until_our_own_header_changes(tmp_path):
    for folder in ("sycl2ptx", "core", "frontend", "lowering", "nvptx"):
        inside = "sycl2ptx" if folder == "sycl2ptx" else f"sycl2ptx/{folder}"
        shutil.copytree(ROOT / folder, tmp_path / inside)
    script = """import sys, sycl2ptx
ptx = sycl2ptx.compile(sys.argv[1]).ptx
print("sycl2ptx.compiling.front_end" in sys.modules, "llvmlite" in sys.modules, " 1001;" in ptx)"""

    def run(count=1):
        command = [sys.executable, "-c", script, KERNEL]
        started = [
            subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
            for _ in range(count)
        ]
        return [each.communicate()[0].strip() for each in started]

    assert all(each.endswith("False") for each in run(2))
    assert run() == ["False False False"]
    with open(tmp_path / "sycl2ptx/frontend/library/include/standard_macros.h", "a") as header:
        header.write("#define VALUE 1001\n")
    assert run() == ["True True True"]

    def derived(value):
        script = "from sycl2ptx.core.derived_cache import cached as c"
        command = [sys.executable, "-c", f"{script}; print(c('probe', lambda: {value}))"]
        return int(subprocess.check_output(command, cwd=tmp_path))

    assert (derived(1), derived(2)) == (1, 1)
    with open(tmp_path / "sycl2ptx/frontend/syntax/outline.py", "a") as module:
        module.write("# edited\n")
    assert derived(3) == 3
