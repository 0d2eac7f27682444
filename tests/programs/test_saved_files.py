"""Files as editors and other systems save them mean what the clean ones mean."""

import pytest
from support.compiling import ROOT, directives, errors_of, lambda_kernel, run_command

import sycl2ptx

HEADER = """// @
#pragma once
#define SCALED(x) \\
\t((x) * 3 + \\
\t 1)
/* @ */
inline int offset() {
\tint sum = 5; // @
\tsum += 70;
\treturn sum;
}
"""
MAIN = "// @\n" + lambda_kernel(body="*out = SCALED(offset());", prelude='#include "scaled.h"')
BOUNDS = '# @\nversion = 1\n[kernels."K"]\n\tmax-work-group-size = [1, 2, 64] # @\n'
IR = "; @ @\n" + (ROOT / "tests/data/ir/clang21-unoptimised.ll").read_text()


def saver(encoding="utf-8", comment="plain", newline="\n", mark="", edit=str):
    def save(text):
        text = edit(text.replace(" @\n", f" {comment}\n").replace(" @ ", f" {comment} "))
        return (mark + text.replace("\n", newline)).encode(encoding)

    return save


SAVERS = {
    "CRLF": saver(newline="\r\n"),
    "CR": saver(newline="\r"),
    "mark": saver(mark="\ufeff", comment="größe"),
    "UTF-16LE": saver("utf-16-le", "größe", "\r\n", "\ufeff"),
    "UTF-16BE": saver("utf-16-be", "表", mark="\ufeff"),
    "UTF-32": saver("utf-32-le", "表", mark="\ufeff"),
    "UTF-32BE": saver("utf-32-be", "表", mark="\ufeff"),
    "Latin-1": saver("latin-1", "größe à\xa0é"),
    "Shift-JIS": saver("cp932", "ネ表示", "\r\n"),  # one of its bytes is a backslash's
    "Shift-JIS that is partly UTF-8": saver("cp932", "ナ表示"),
    "Big5": saver("big5", "成功了"),
    "no last newline": saver(edit=str.rstrip),
    "blanks at line ends": saver(newline=" \t\n"),
}
SOURCE_SAVERS = SAVERS | {
    "form feeds": saver(edit=lambda text: "\f" + text.replace("\t", "\f\v")),
    "Ctrl-Z": saver(edit=lambda text: text + "\x1a"),
}


@pytest.mark.parametrize("name", SOURCE_SAVERS)
def test_source_and_headers(name, tmp_path):
    def ptx_of(save):
        (tmp_path / "scaled.h").write_bytes(save(HEADER))
        (tmp_path / "main.cpp").write_bytes(save(MAIN))
        program = sycl2ptx.compile_file(tmp_path / "main.cpp")
        assert not program.diagnostics
        return program.ptx

    assert "226" in ptx_of(saver())
    assert ptx_of(SOURCE_SAVERS[name]) == ptx_of(saver())


@pytest.mark.parametrize("end", [b"\\", b"caf\xe9\\", "表\\ ".encode(), "表".encode("cp932")])
def test_a_backslash_that_ends_a_comment_joins_the_next_line_with_a_warning(end, tmp_path):
    text = lambda_kernel(body="*out = 226; // @\n*out = 337;\n").encode()
    (tmp_path / "main.cpp").write_bytes(text.replace(b"@", end))
    program = sycl2ptx.compile_file(tmp_path / "main.cpp")
    assert "226" in program.ptx
    assert [(each.flag, each.line) for each in program.diagnostics] == [("comment", 6)]


def test_a_backslash_that_hides_nothing_earns_no_warning():
    prelude = '// #define A \\\n//  1 \\\n\n/* // \\\n a */ auto url = "http://\\\nhost";'
    assert not sycl2ptx.compile(lambda_kernel(prelude=prelude)).diagnostics


@pytest.mark.parametrize("name", SAVERS)
def test_bounds_files(name, tmp_path):
    (tmp_path / "bounds.toml").write_bytes(SAVERS[name](BOUNDS))
    program = sycl2ptx.compile(lambda_kernel(dimensions=2), bounds_file=tmp_path / "bounds.toml")
    assert directives(program.ptx) == {"maxntid": [64, 2, 1]}


@pytest.mark.parametrize("name", ["CR", "mark", "UTF-16LE", "Shift-JIS"])
def test_llvm_ir(name):
    clean, saved = (
        sycl2ptx.apply_bounds(save(IR), max_registers=40) for save in (saver(), SAVERS[name])
    )
    assert saved.kernels == clean.kernels
    assert ".maxnreg 40" in saved.ptx


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("const int\xa0n = 1;", "non-breaking space (no-break space, U+00A0)"),
        ("\xa0#define N 1", "non-breaking space"),
        ("#pragma\xa0once", "non-breaking space"),
        ("#define N\xa01\nint n = N;", "non-breaking space"),
        ("#if 0\n\xa0#else\n#endif", "non-breaking space"),
        ("#include \u201cmine.h\u201d", "curly quote"),
        ("char c = \u2018a\u2019;", "curly quote"),
        ("char c = \udc91a\udc92;", "stray byte 0x91"),
        ("int n = 1 \u2013 2;", "dash"),
        ("int n\u200b;", "zero width space"),
        ("\ufeff#define N 1", "byte-order mark"),
        ("i\0n\0t\0", "UTF-16 without a byte-order mark"),
    ],
)
def test_pasted_characters_are_named(text, words):
    (error,) = errors_of(lambda_kernel(prelude=text))
    assert words in error.message
    assert error.line == 3 + ("\n" in text)


def test_text_that_is_not_code_may_hold_anything():
    prelude = '#if 0\n\u201cit\u2019s\u201d\n#endif\n#pragma region \u2013\nauto text = "\xa0";'
    assert not sycl2ptx.compile(lambda_kernel(prelude=prelude)).diagnostics


def test_pasted_characters_are_named_in_bounds_files_and_ir(tmp_path):
    (tmp_path / "bounds.toml").write_text(BOUNDS.replace('"K"', "\u201cK\u201d"), "utf-8")
    (error,) = errors_of(lambda_kernel(), bounds_file=tmp_path / "bounds.toml")
    assert (error.line, error.column, "curly quote" in error.message) == (3, 10, True)
    (tmp_path / "a.ll").write_text('@"é" = global\xa0i32 0\n', "utf-8")
    assert "a.ll:1:14: error: stray non-breaking" in run_command(tmp_path / "a.ll").stderr


@pytest.mark.parametrize(
    ("before", "cells"),
    [("\t", 8), ("/*表*/\t", 9), ("/*e\u0301*/", 5), ("/*\u0e17\u0e35\u0e48*/", 5), ("/*🙂*/", 6)],
)
def test_the_caret_stands_under_its_token(before, cells):
    (error,) = errors_of(lambda_kernel(body=f"\n{before}幅幅 = 1;\n"))
    assert error.render().splitlines()[2] == "      | " + " " * cells + "^~~~"
