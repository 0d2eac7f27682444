"""The reader of the host compiler's symbols, against binutils and real code."""

import re
import shutil
import subprocess

import pytest

from sycl2ptx.core.host_answers import path_of, spelled
from sycl2ptx.host.mangling import Dialect, UnreadableSymbol, read_symbol

GCC_12 = Dialect(is_gnu=True, counts_variables=False)
# After a signature that is hard to read, `last` is written as a reference to an earlier part.
SOURCE = """
#include <tuple>
namespace outer { struct Early {}; template <class...> struct List {}; }
enum class Mode { on = -3 };
using namespace outer;
template <class Closure, class Last> int variable = 1;
template <class T>
auto hard(T t, std::enable_if_t<(sizeof(T) > 1) && !std::is_class<T>::value, int>,
          Early) -> decltype(new T(t + 1), void()) {
  auto generic = [](auto... x) { auto inner = [] {}; ++variable<decltype(inner), List<Early>>; };
  generic(t, List<char>());
}
template <Mode M, class... T> void packed(int (&)[sizeof...(T)], void (Early::*)() const, T *...) {
  struct Local {};
  ++variable<Local, List<const Early *, T...>>;
}
auto global = [] {};
void use(int (&two)[2]) {
  hard(1L, 0, {});
  packed<Mode::on, Early, float>(two, nullptr, nullptr, nullptr);
  ++variable<List<decltype(global), Early>, List<Early *, Early *>>;
}
"""


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_later_parts_of_a_symbol_refer_to_the_right_types(compiler, tmp_path):
    if not shutil.which(compiler):
        pytest.skip(f"there is no {compiler}")
    command = [compiler, "-std=c++17", "-w", "-xc++", "-"]
    subprocess.run([*command, "-c", "-o", tmp_path / "a.o"], input=SOURCE, text=True, check=True)
    macros = subprocess.check_output([*command, "-dM", "-E"], input="", text=True)
    is_old = compiler == "g++" and int(re.search(r"__GNUC__ (\d+)", macros)[1]) < 13
    symbols = re.findall(r"_Z\S+", subprocess.check_output(["nm", tmp_path / "a.o"], text=True))
    read = [read_symbol(each, Dialect(compiler == "g++", not is_old)) for each in symbols]
    found = {spelled(e.arguments[1]): e.arguments[0] for e in read if e.name == "variable"}
    assert sorted(found) == [
        "List<Early *, Early *>",
        "List<Early>",
        "List<const Early *, Early, float>",
    ]
    inner = found["List<Early>"]
    assert path_of(inner) == ("hard", "", "operator()", "")
    assert spelled(inner.outer) == "operator()<long, List<char>>"
    assert spelled(found["List<const Early *, Early, float>"].outer) == "packed<-3, Early, float>"


@pytest.mark.parametrize("symbol", ["_Z", "_ZN3foo", "_Z1fS5_", "_Z1f?", "_ZN1aIXzzE"])
def test_a_damaged_symbol_is_refused(symbol):
    with pytest.raises(UnreadableSymbol):
        read_symbol(symbol, GCC_12)
