"""The preprocessor, with the system's `cpp` as the oracle."""

import re
import shutil
import subprocess

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st
from support.language import fuzzing

from sycl2ptx.frontend.diagnostics import Reporter
from sycl2ptx.frontend.errors import SourceError
from sycl2ptx.frontend.preprocess.inclusion.search_path import Folders
from sycl2ptx.frontend.preprocess.preprocessor import Preprocessor
from sycl2ptx.frontend.preprocess.printing import as_text
from sycl2ptx.frontend.source import Source

needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="GCC's C++ preprocessor is missing")

# Not our lexer, so that a fault of that cannot cancel out.
TOKEN = re.compile(
    r"""R"(?P<delimiter>\w*)\((?s:.*?)\)(?P=delimiter)"|(?:u8|[LuU])?"(?:\\.|[^"\\])*"
    |\.?\d(?:[eEpP][-+]|'\w|[\w.])*|(?:u8|[LuU])?'(?:\\.|[^'\\])*'|\w+
    |\.\.\.|<=>|<<=|>>=|->\*?|\.\*|::|\#\#|\+\+|--|<<|>>|&&|\|\||[-+*/%^&|<>=!]=|\S""",
    re.VERBOSE,
)

CASES = {
    "object": "#define N 4\n#define M N * N\nM N\n#undef N\nM",
    "self reference": "#define a a + b\n#define b a - b\na b",
    "recursive call": "#define f(x) x f(x) g\n#define g f\nf(f(1))(2) g(3)",
    "call across an expansion": "#define f(x) [x]\n#define open f(\nopen 1) f f (2) f\n(3)",
    "name from an argument": "#define id(x) x\n#define f(x) <x>\nid(f)(1) id(id)(id)(2)",
    "hide set of the parenthesis": "#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)",
    "deferred": "#define E\n#define D(m) m E\n#define X(...) __VA_ARGS__\n#define A() 1\n"
    "D(A)() X(D(A)())",
    "deferred recursion": "#define E()\n#define X(...) __VA_ARGS__\n#define A() S\n"
    "#define S(a, ...) a __VA_OPT__(+ A E()()(__VA_ARGS__))\nX(S(1, 2)) X(X(S(1, 2, 3, 4)))",
    "suffix by pasting": "#define L(w) #w##_len\n#define _len no\n#define C(a) 'c'##a\nL(a) C(_x)",
    "push by operator": '#define A 1\n_Pragma("push_macro(\\"A\\")")\n#undef A\nA\n'
    '_Pragma("pop_macro(\\"A\\")") A',
    "odd header names": "#include <.//beside.h>",
    "unsigned characters": "#if u'a' - 98 > 0 && U'a' - 98 > 0 && L'a' - 98 < 0\nyes\n#endif",
    "digraphs": "%:define c(a, b) a %:%: b\nc(x, y) v<::t>",
    "places": '#include "first/places.h"\n__INCLUDE_LEVEL__',
    "commas in arguments": "#define first(a, b) a\nfirst((1, 2), 3) first(, 3) first(a<b, c>d)",
    "stringize": '#define s(x) #x\n#define N 4\ns(N) s() s( a  +b/**/c ) s("\\n" \'"\') s(a\nb)',
    "stringize expanded": "#define s(x) #x\n#define t(x) s(x)\n#define N 4 +1\nt(N) t(-N) t(t(N))",
    "paste": "#define c(a, b) a##b\n#define xy 7\nc(x, y) c(1, e3) c(<, <=) c(, y) c(x,) c(,) c(L, 'a')",  # noqa: E501
    "paste before expansion": "#define c(a, b) a ## b\n#define d(a, b) c(a, b)\n#define N 4\n"
    "c(N, N) d(N, N) c(a b, c d)",
    "paste in an object": "#define name pre ## fix ## 1\nname",
    "variadic": "#define v(a, ...) f(__VA_ARGS__; a) #__VA_ARGS__\nv(1) v(1,) v(1, 2,3 , 4)",
    "named variadic": "#define v(args...) f(args)\nv() v(1, 2)",
    "gnu comma": "#define v(a, ...) f(a, ##__VA_ARGS__)\n#define N 4\nv(1) v(1,) v(1, N, 3)",
    "va_opt": "#define E\n#define v(a, ...) a __VA_OPT__(, a ## 1 __VA_ARGS__) #__VA_OPT__(a)\n"
    "v(x) v(x, E) v(x, y, z)",
    "counting arguments": "#define P(a, b, c, n, ...) n\n#define N(...) P(__VA_ARGS__, 3, 2, 1)\n"
    "N(a) N(a, b) N(a, b, c)",
    "no accidental tokens": "#define m -\n#define e\n#define id(x) x\n-m -e- id(a)id(b) id(1)id(.)",
    "conditionals": "#if 0\n#if 1/0\n#error no\n#else\na\n#endif\n#elif 1\nb\n#elif 1/0\n#else\nc\n"
    "#endif\n#ifndef b\nd\n#endif",
    "defined": "#define A\n#define D defined(A)\n#if defined A && !defined(B) && D\nyes\n#endif",
    "names in conditions": "#if unknown == 0 and true and not false and 'a' == 97\nyes\n#endif",
    "skipped text": "#if 0\nit's @ not ` C++\n#bogus\n#endif\nyes",
    "continuation": "#define lo\\\nng 1 + \\\n 2\nlong __LINE__ // comment \\\n still\n__LINE__",
    "comments": 'a/**/b /* "x */ "/* y */" // z\n# /* here */ define c /* over\n lines */ d\nc',
    "literals": '#define x y\n1\'000 0x1p-3 1e+x 1.x u8"x" \'x\' R"e(x\n#define )" )e" x',
    "line and counter": "#define L __LINE__\nL\n#line 40\nL __COUNTER__ __COUNTER__",
    "line and file": '#line 7 "other.c"\n__FILE__ __LINE__\n# 9 "a.h" 1\n__FILE__ __LINE__',
    "guards": '#include "guarded.h"\n#include "guarded.h"\n#undef G\n#include "guarded.h"\n'
    '#include "half.h"\n#include "half.h"',
    "push and pop": '#define A 1\n#pragma push_macro("A")\n#undef A\nA\n#pragma pop_macro("A")\nA',
    "directive in a call": "#define f(a, b) a b\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)",
    "includes": '#include "once.h"\n#include "once.h"\n#define H <twice.h>\n#include H\n#include H',
    "has include": '#if __has_include("once.h") && !__has_include(<absent.h>)\nyes\n#endif',
    "include next": "#include <layered.h>",
}
HEADERS = {
    "once.h": "#pragma once\nonce",
    "guarded.h": "#ifndef G\n#define G\nguarded\n#endif",
    "half.h": "#ifndef H\n#define H\nfirst\n#else\nlater\n#endif",
    "first/twice.h": '#include "beside.h"\ntwice __LINE__',
    "first/places.h": "__INCLUDE_LEVEL__ __FILE_NAME__",
    "first/beside.h": "beside",
    "first/layered.h": "first\n#include_next <layered.h>",
    "second/layered.h": "second",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("headers")
    for name, text in HEADERS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text + "\n")
    return folder


def ours(text, folder):
    reporter = Reporter(disabled=["comment"])
    preprocessor = Preprocessor(
        reporter, Folders(plain=[str(folder / "first"), str(folder / "second")])
    )
    tokens = preprocessor.run(Source(str(folder / "main.cpp"), text))
    assert not reporter.diagnostics
    return tokens


def theirs(text, folder):
    command = ["g++", "-E", "-P", "-w", "-std=gnu++20", "-Ifirst", "-Isecond", "-xc++", "-"]
    return subprocess.run(command, input=text, cwd=folder, capture_output=True, text=True)


def assert_same_tokens(text, folder):
    oracle = theirs(text, folder)
    if oracle.returncode:
        with pytest.raises(SourceError):
            ours(text, folder)
        return
    expected = [match[0] for match in TOKEN.finditer(oracle.stdout)]
    tokens = ours(text, folder)
    assert [token.text for token in tokens] == expected
    assert [match[0] for match in TOKEN.finditer(as_text(tokens))] == expected


@needs_cpp
@pytest.mark.parametrize("name", CASES)
def test_same_tokens_as_cpp(name, folder):
    assert theirs(CASES[name], folder).returncode == 0
    assert_same_tokens(CASES[name], folder)


def phrases(*words):
    def call(phrase):
        return st.builds("{}({}, {})".format, st.sampled_from("FG"), phrase, phrase)

    return st.recursive(
        st.sampled_from([*words, "A", "B", "F", "G", "z", "+", ""]),
        lambda phrase: call(phrase) | st.builds("{} {}".format, phrase, phrase),
        max_leaves=4,
    )


@needs_cpp
@settings(max_examples=60, deadline=None, derandomize=True)
@given(a=phrases(), b=phrases(), f=phrases("x", "y"), g=phrases("x", "y"), use=phrases())
def test_macros_that_call_each_other(folder, a, b, f, g, use):
    definitions = f"#define A {a}\n#define B {b}\n#define F(x, y) {f}\n#define G(x, y) {g}\n"
    assert_same_tokens(f"{definitions}{use} A B F(A, B) G(F, z)\n", folder)


BODY_WORDS = [*"ABFGVxyxy(),+1", "##", "##", "#x", "#y", "F(x, y)", "G(x)", "V(x)", '"s"', "'c'"]
VARIADIC_WORDS = [
    "__VA_ARGS__",
    "#__VA_ARGS__",
    "z,##__VA_ARGS__ z",
    "__VA_OPT__(x)",
    "__VA_OPT__()",
]
HEADS = ["A", "B", "F(x, y)", "G(x)", "V(x, ...)"]


def random_program(random):
    # A name that is pasted to a string would be a user-defined literal.
    left_out = random.choice(["^##", "^(#[^#]|[\"'])"])

    def words(choices, most):
        choices = [word for word in choices if not re.match(left_out, word)]
        picked = random.choices(choices, k=random.randint(0, most))
        return "".join(word + random.choice([" ", " ", "/**/", " \\\n"]) for word in picked)

    def definition(head):
        fitting = [word for word in BODY_WORDS if word not in ("#x", "#y") or word[1] in head]
        body = words(fitting + VARIADIC_WORDS * 2 * ("..." in head), 5)
        body = re.sub(r"##(\s|/\*\*/|\\)+(?=##)", "", body)
        return f"#define {head} {'z ' * body.startswith('##')}{body} {'z' * ('##' in body)}\n"

    def use(depth):
        if not depth:
            return words([*"ABGz1+", '"q"'], 2)
        name, count = random.choice([("F", 2), ("G", 1), ("V", random.randint(1, 3))])
        return f"{name}({','.join(use(random.randrange(depth)) for _ in range(count))})"

    return "".join(map(definition, HEADS)) + f"{use(3)} A {use(1)} B (1)\n"


@needs_cpp
@fuzzing(examples=100)
@given(random=st.randoms(use_true_random=True))
def test_random_macros_with_pasting_and_stringizing(folder, random):
    note(text := random_program(random))
    assert_same_tokens(text, folder)


NUMBERS = ["0", "1", "-1", "7", "2u", "0x7fffffffffffffff", "0xffffffff", "-1ull", "010", "'a'"]
OPERATORS = ["+", "-", "*", "/", "%", "<", ">=", "==", "&", "|", "^", "&&", "||"]
conditions = st.recursive(
    st.sampled_from(NUMBERS),
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("{}({})".format, st.sampled_from("-~!"), inner),
        st.builds("({} {})".format, inner, st.sampled_from(["<< 3", ">> 2"])),
        st.builds("({} ? {} : {})".format, inner, inner, inner),
    ),
    max_leaves=6,
)


@needs_cpp
@settings(max_examples=60, deadline=None, derandomize=True)
@given(condition=conditions)
def test_arithmetic_in_conditions(folder, condition):
    probes = ("{}", "({}) < 0", "({}) & 5")
    text = "".join(f"#if {probe.format(condition)}\nyes\n#else\nno\n#endif\n" for probe in probes)
    assert_same_tokens(text, folder)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#if 1", "has no '#endif'"),
        ("#endif", "without '#if'"),
        ("#if 1\n#else\n#elif 1\n#endif", "after '#else'"),
        ("#if 1 / 0\n#endif", "zero"),
        ("#define f(a) a\nf(1, 2)", "not 2"),
        ("#define f(a) a\nf(1", "unterminated"),
        ("#define f(a, a) a", "parameter list"),
        ("#define f(a) #b", "not followed by a macro parameter"),
        ("#define c(a, b) a ## b\nc(+, /)", "not a token"),
        ("/* open", "unterminated"),
        ("#include", "expected"),
    ],
)
def test_errors(text, message, folder):
    with pytest.raises(SourceError, match=message):
        ours(text, folder)
