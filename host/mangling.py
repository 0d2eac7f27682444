"""Reads the symbol names of the Itanium C++ ABI.

Debug information leaves out unnamed template parameters, and clang's does not say in which function
a lambda stands. A symbol has all of that. The expressions in a signature are of no use to us, but
they are read, because later parts of the symbol refer to their types by number.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable
from dataclasses import replace

from ..core.host_answers import (
    Address,
    Builtin,
    Derived,
    Designated,
    HostType,
    MemberPointer,
    Named,
    Number,
    Object,
    Opaque,
    Pack,
    Signature,
    Vector,
)
from ..core.tuples import NamedTuple

_BUILTINS = {
    "v": "void", "w": "wchar_t", "b": "bool", "c": "char", "a": "signed char",
    "h": "unsigned char", "s": "short", "t": "unsigned short", "i": "int", "j": "unsigned int",
    "l": "long", "m": "unsigned long", "x": "long long", "y": "unsigned long long",
    "n": "__int128", "o": "unsigned __int128", "f": "float", "d": "double", "e": "long double",
    "g": "__float128", "z": "...", "Di": "char32_t", "Ds": "char16_t", "Du": "char8_t",
    "Dn": "std::nullptr_t", "Da": "auto", "Dc": "decltype(auto)", "Dh": "_Float16",
}  # fmt: skip
_STD = Named(None, "std")
_ABBREVIATIONS = {"a": "allocator", "b": "basic_string", "s": "string", "i": "istream"}
_ABBREVIATIONS |= {"o": "ostream", "d": "iostream"}
# What follows each operator: an expression, a type, or expressions up to an `E`.
_OPERANDS = {
    "e": "ps ng ad de co nt pp mm sz az te nx tw sp sZ dl da aw gs",
    "ee": """pl mi ml dv rm an or eo aS pL mI mL dV rM aN oR eO ls rs lS rS eq ne lt gt le ge ss aa
        oo cm pm ix ds dx dt pt""",
    "eee": "qu dX",
    "t": "st at ti",
    "te": "dc sc cc rc",
    "*": "cl il",
    "": "tr",
}
_OPERANDS_OF = {code: operands for operands, codes in _OPERANDS.items() for code in codes.split()}
_OF_OBJECT = {"K": "const", "V": "volatile", "R": "&", "O": "&&"}
_DEPENDENT = Opaque("a dependent type")


class Dialect(NamedTuple):
    """Where the compilers depart from each other."""

    is_gnu: bool
    counts_variables: bool  # the variable that a lambda initialises gets a number; since g++ 13


class UnreadableSymbol(Exception):
    pass


def read_symbol(symbol: str, dialect: Dialect) -> Named:
    if not symbol.startswith("_Z"):
        return Named(None, symbol)
    # Lengths in a symbol count bytes.
    reader = _Reader(symbol[2:].encode().decode("latin-1"), dialect)
    try:
        named = reader.encoding()
    except (IndexError, ValueError):
        raise UnreadableSymbol(symbol) from None
    if reader.peek() not in ("", "."):
        raise UnreadableSymbol(symbol)
    return named


class _Reader:
    """One method for each rule of the ABI's grammar. What does not fit raises `ValueError`."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        self._text, self._at, self._dialect = text, 0, dialect
        self._seen: list[HostType] = []

    def peek(self, count: int = 1) -> str:
        return self._text[self._at : self._at + count]

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found

    def _expect(self, pattern: str) -> str:
        if not (found := self._take(pattern)):
            raise ValueError
        return found[0]

    def _until_end(self, read: Callable[[], HostType]) -> tuple[HostType, ...]:
        items = []
        while not self._take("E"):
            items.append(read())
        return tuple(items)

    def _remember(self, type_: HostType) -> HostType:
        self._seen.append(type_)
        return type_

    def encoding(self) -> Named:
        named, types = self._name(None), []
        while self.peek() not in ("", "E", "."):
            types.append(self._expression() if self._take("Q") else self._type())
        return replace(named, kind="function", parameters=_without_void(types)) if types else named

    def _name(self, outer: Named | None) -> Named:
        if found := self._take("N[rVKH]*[RO]?"):
            return replace(self._nested_name(outer), of_object=_of_object(found[0]))
        if self._take("Z"):
            return self._local_name()
        if self.peek() == "S" and self.peek(2) != "St":
            return self._instance(_as_named(self._substitution()))
        named = self._unqualified(_STD if self._take("St") else outer)
        return self._instance(_as_named(self._remember(named))) if self.peek() == "I" else named

    def _nested_name(self, outer: Named | None) -> Named:
        named = outer
        while not self._take("E"):
            if self._take("St"):
                named = _STD
                continue
            if self.peek() == "S":
                named = _as_named(self._substitution())
                self._take("M")
                continue
            if self.peek() == "T" or self.peek(2) in ("Dt", "DT"):
                named = _as_named(self._remember(self._parameter_or_decltype()))
                continue
            named = self._instance(named) if self.peek() == "I" else self._unqualified(named)
            is_counted = self._dialect.counts_variables if self._take("M") else self.peek() != "E"
            if is_counted:
                self._remember(named)
        return _as_named(named)

    def _local_name(self) -> Named:
        function = replace(self.encoding(), kind="function")
        self._expect("E")
        if self._take(r"d\d*_"):
            function = Named(function, "(default argument)")
        named = Named(function, "(string)") if self._take("s") else self._name(function)
        repeat = self._take(r"_(\d)|__(\d+)_")
        return replace(named, number=int(repeat[1] or repeat[2]) + 1) if repeat else named

    def _unqualified(self, outer: Named | None) -> Named:
        self._take("L|F")  # internal linkage, or a constrained friend
        if self.peek().isdigit():
            named = _from_identifier(outer, self._identifier())
        elif self._take("Ul"):
            parameters = _without_void([*self._until_end(self._lambda_parameter)])
            named = Named(outer, "", None, "closure", parameters, self._ordinal())
        elif self._take("Ut"):
            named = Named(outer, "", kind="unnamed", number=self._ordinal())
        elif self._take(r"CI\d|cv"):
            named = Named(outer, f"(member for {self._type(takes_arguments=False)})")
        elif self._take("li"):
            named = Named(outer, f"(literal {self._identifier()})")
        else:
            code = self._expect(r"[CD]\d|[a-z][a-zA-Z]")
            named = Named(outer, "operator()" if code == "cl" else f"({code.rstrip('012345')})")
        while self._take("B"):  # ABI tags
            self._identifier()
        return named

    def _identifier(self) -> str:
        text = self.peek(length) if (length := int(self._expect(r"\d+"))) else ""
        self._at += length
        return text.encode("latin-1").decode()

    def _ordinal(self) -> int:
        return int(self._expect(r"\d*_")[:-1] or -1) + 1

    def _lambda_parameter(self) -> HostType:
        while self._template_parameter_declaration():
            pass
        if self._take("Q"):
            return self._expression()
        return self._type()

    def _template_parameter_declaration(self) -> bool:
        if not (found := self._take("T[yknpt]")):
            return False
        if found[0] == "Tk":
            self._name(None)
        elif found[0] == "Tn":
            self._type()
        elif found[0] == "Tp":
            self._template_parameter_declaration()
        elif found[0] == "Tt":
            while self._template_parameter_declaration():
                pass
            self._expect("E")
        return True

    def _instance(self, template: Named | None) -> Named:
        self._expect("I")
        arguments = []
        while not self._take("E"):
            if self._take("Q"):
                self._expression()
            else:
                arguments.append(self._argument())
        return replace(_as_named(template), arguments=tuple(arguments))

    def _argument(self) -> HostType:
        self._template_parameter_declaration()
        if self._take("[JI]"):
            return Pack(self._until_end(self._argument))
        if self._take("X"):
            value = self._expression()
            self._expect("E")
            return value
        return self._expression() if self.peek() == "L" else self._type()

    def _substitution(self) -> HostType:
        code = self._expect("S([a-z]|[0-9A-Z]*_)")[1:]
        if code in _ABBREVIATIONS:
            return Named(_STD, _ABBREVIATIONS[code])
        return self._seen[int(code[:-1] or "-1", 36) + 1]

    def _parameter_or_decltype(self) -> HostType:
        if self._take("D[tT]"):
            self._until_end(self._expression)
            return _DEPENDENT
        return Opaque(self._expect(r"T(L\d+_)?\d*_"))

    def _type(self, takes_arguments: bool = True) -> HostType:
        if found := self._take("[a-jl-os-tv-z]|D[isunach]"):
            return Builtin(_BUILTINS[found[0]])
        if found := self._take(r"DF\d+[_xb]|D[BU]\d+_"):
            return Builtin(found[0])
        if self.peek() == "S" and self.peek(2) != "St":
            known = self._substitution()
            is_template = self.peek() == "I" and takes_arguments
            return self._remember(self._instance(_as_named(known))) if is_template else known
        if re.match(r"T[L\d_]", self.peek(2)):
            parameter = self._remember(self._parameter_or_decltype())
            if self.peek() != "I" or not takes_arguments:
                return parameter
            return self._remember(self._instance(_as_named(parameter)))
        return self._remember(self._compound_type())

    def _compound_type(self) -> HostType:
        if found := self._take("([rVK]*)(Do)?(Dx)?FY?"):
            parts = []
            while not (end := self._take("([RO]?)E")):
                parts.append(self._type())
            of_object = _of_object(found[1] + end[1])
            return Signature(parts[0], _without_void(parts[1:]), bool(found[2]), of_object)
        if found := self._take("[rVK]+"):
            type_ = self._type()
            type_ = Derived("volatile", type_) if "V" in found[0] else type_
            return Derived("const", type_) if "K" in found[0] else type_
        if found := self._take("[PRO]"):
            return Derived(
                "*" if found[0] == "P" else "&" if found[0] == "R" else "&&", self._type()
            )
        if found := self._take(r"A(\d*)_"):
            return Derived("[]", self._type(), int(found[1]) if found[1] else None)
        if self._take("A|Dv_"):
            self._expression()
            self._expect("_")
            return self._around_type("an array")
        if found := self._take(r"Dv(\d+)_"):
            return Vector(self._type(), int(found[1]))
        if self._take("[CG]"):
            return self._around_type("a complex number of C")
        if self._take("Dp"):
            return Pack((self._type(),))
        if self._take("M"):
            return MemberPointer(self._type(), self._type())
        if self.peek(2) in ("Dt", "DT"):
            return self._parameter_or_decltype()
        if self._take("u"):
            builtin = self._unqualified(None)
            return self._instance(builtin) if self.peek() == "I" else builtin
        self._take("T[sue]|D[kK]")
        return self._name(None)

    def _around_type(self, what: str) -> HostType:
        self._type()
        return Opaque(what)

    def _expression(self) -> HostType:
        if self._take("L"):
            return self._literal()
        if self._take("tl"):
            return Object(self._type(), self._until_end(self._expression))
        if self._take("di"):
            return Designated(self._identifier(), self._expression())
        if self._take("so|mc"):
            return self._part_or_member()
        if self._take("ad(?=L_?Z|so)"):
            address = self._expression()
            return replace(address, is_pointer=True) if isinstance(address, Address) else address
        if self.peek() == "T":
            self._parameter_or_decltype()
        elif self._take(r"f(p|L\d+p)[rVK]*(T|\d*_)"):
            pass
        elif found := self._take("f[lrLR].."):  # a fold
            self._operands("e" if found[0][1].islower() else "ee")
        elif self._take("sr"):
            self._qualifier()
            self._unresolved_name()
        elif self._take("cv"):
            self._type()
            if self._take("_"):
                self._operands("*")
            elif isinstance(converted := self._expression(), Address):
                return converted  # clang casts a function to drop its `noexcept`
        elif self._take("n[wa]"):
            while not self._take("_"):
                self._expression()
            self._type()
            self._take("pi")
            self._operands("e" if self.peek(2) == "il" else "*")
        elif self._take("sP") or (self._take("u(?=[0-9])") and self._identifier()):
            self._until_end(self._argument)
        elif self.peek(2) in _OPERANDS_OF:
            self._operands(_OPERANDS_OF[self._expect("pp_|mm_|..")[:2]])
        else:
            self._unresolved_name()
        return Opaque("an object or an expression")

    def _part_or_member(self) -> HostType:
        """clang's forms for a part of a variable, and for a converted pointer to a member."""
        type_, whole, path = self._type(), self._expression(), self._expect("[n0-9_p]*E")
        if not isinstance(whole, Address) or path != "E" or isinstance(type_, MemberPointer):
            return Opaque("a pointer into an object")
        return replace(whole, pointee=type_)

    def _operands(self, kinds: str) -> None:
        for kind in kinds:
            if kind == "*":
                self._until_end(self._expression)
            elif kind == "t":
                self._type()
            else:
                self._expression()

    def _literal(self) -> HostType:
        value: HostType
        if self._take("_?ZTA"):  # a reference to a template's argument
            value = self._argument()
        elif self._take("_?Z"):
            value = Address(self.encoding())
        else:
            value = _number(self._type(), self._expect("[^E]*"))
        self._expect("E")
        return value

    def _qualifier(self) -> None:
        """What stands before the last `::` of a dependent name."""
        if self._dialect.is_gnu or not re.match(r"[N\d]", self.peek()):
            self._type()
            return
        if self._take("N"):
            self._type()
        self._until_end(self._unresolved_name)

    def _unresolved_name(self) -> HostType:
        if self._take("dn") and not self.peek().isdigit():
            return self._type()
        self._take("on")
        named = self._unqualified(None)
        return self._instance(named) if self.peek() == "I" else named


def _of_object(codes: str) -> tuple[str, ...]:
    return tuple(word for code, word in _OF_OBJECT.items() if code in codes)


def _number(type_: HostType, digits: str) -> HostType:
    if type_ in (Builtin("float"), Builtin("double")):
        code = ">f" if type_ == Builtin("float") else ">d"
        return Number(
            type_, struct.unpack(code, int(digits, 16).to_bytes(struct.calcsize(code)))[0]
        )
    if type_ in (Builtin("long double"), Builtin("_Float16"), Builtin("DF16_")):
        return Opaque("a floating-point number")
    return Number(type_, int(digits.replace("n", "-") or 0))


def _from_identifier(outer: Named | None, identifier: str) -> Named:
    if identifier.startswith("_GLOBAL__N"):
        return Named(outer, "")
    if found := re.fullmatch(r"\$_(\d+)", identifier):  # clang's, for one with internal linkage
        return Named(outer, "", kind="closure", number=int(found[1]))
    if found := re.fullmatch(r"\._anon_(\d+)", identifier):
        return Named(outer, "", kind="unnamed", number=int(found[1]))
    return Named(outer, identifier)


def _as_named(type_: HostType | None) -> Named:
    if type_ is None:
        raise ValueError
    return type_ if isinstance(type_, Named) else Named(None, f"({type_})")


def _without_void(types: list[HostType]) -> tuple[HostType, ...]:
    return () if types == [Builtin("void")] else tuple(types)
