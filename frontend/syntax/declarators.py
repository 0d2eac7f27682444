"""Reads one declaration of the form `specifiers declarator, declarator;`.

The declared name is the last name before `(`, `[`, `=` and their kin. Taking it out leaves a
type-id, which the grammar parses when the type is needed.
"""

from __future__ import annotations

from itertools import pairwise

from ..errors import SourceError
from ..preprocess.gaps import is_gap
from ..source import Token, Tokens
from .attributes import ATTRIBUTE_STARTS, Attribute, as_specifiers, read_attributes
from .brackets import (
    IsValue,
    expect,
    find,
    find_outside_angles,
    inside,
    kind_at,
    operator_name,
    skip_name,
    split,
    token_near,
)
from .declarations import (
    CONSTRUCTOR,
    CONVERSION,
    DESTRUCTOR,
    AliasDeclaration,
    ClassDeclaration,
    Declaration,
    EnumDeclaration,
    FunctionDeclaration,
    TemplateParameter,
    VariableDeclaration,
)
from .keywords import BASIC_TYPES, QUALIFIERS, SPECIFIERS, TAG_KEYS
from .signatures import read_function_tail

_POINTERS = frozenset(("*", "&", "&&"))
_TYPE_WORDS = BASIC_TYPES | QUALIFIERS | _POINTERS | {"::*"}
OF_OBJECT = ("const", "volatile", "&", "&&")  # what may follow a member function's parameters
_NAME_STARTS = frozenset(("NAME", "::", "typename", "decltype", "__typeof__", "operator", "~"))


def is_declarator_group(tokens: Tokens, index: int) -> bool:
    """Whether the parentheses at `index` are like those of `int (*name)[3]`."""
    if is_member_group(tokens, index):
        return True
    kinds = [token.kind for token in tokens[index + 1 : index + min(tokens[index].width - 1, 8)]]
    if not kinds or kinds[0] not in _POINTERS:
        return False
    rest = [kind for kind in kinds if kind not in _POINTERS and kind not in QUALIFIERS]
    return rest in ([], ["NAME"]) or rest[:2] == ["NAME", "["] or rest[0] == "["


def is_member_group(tokens: Tokens, index: int) -> bool:
    """Like `(Class::*name)`."""
    return kind_at(tokens, skip_name(tokens, index + 1)) == "::*"


def end_of_parameters(tokens: Tokens, index: int) -> int:
    """Of a function type whose parentheses open at `index`, with its `const` and `noexcept`."""
    index += tokens[index].width
    while kind_at(tokens, index) in OF_OBJECT:
        index += 1
    if kind_at(tokens, index) != "noexcept":
        return index
    return index + 1 + (tokens[index + 1].width if kind_at(tokens, index + 1) == "(" else 0)


def read_parameter(tokens: Tokens) -> VariableDeclaration:
    return DeclaratorReader(tokens, 0, None, None).read_parameter()


def read_parameters(function: FunctionDeclaration, tokens: Tokens) -> None:
    """Each `auto` parameter gets an invented template parameter."""
    if [token.kind for token in tokens[:2]] == ["void"]:
        return
    for item in split(tokens):
        if not item:
            raise SourceError(tokens[0], "expected a parameter")
        if item[0].kind == "...":
            function.has_ellipsis = True
            continue
        parameter = read_parameter(item)
        function.parameters.append(parameter)
        if (at := find(parameter.type, ("auto",))) < len(parameter.type):
            name = parameter.type[at].respelled("NAME", f"auto:{len(function.parameters)}")
            concept = [token for token in parameter.type[:at] if token.kind not in QUALIFIERS]
            parameter.type[: at + 1] = [*(t for t in parameter.type[:at] if t not in concept), name]
            kind = "value" if concept else "type"  # as for `template <Concept T>`
            function.template_headers = function.template_headers or [[]]
            function.template_headers[-1].append(
                TemplateParameter(name, name.text, kind, concept, [], parameter.is_pack)
            )


class DeclaratorReader:
    def __init__(
        self, tokens: Tokens, index: int, is_value: IsValue | None, class_name: str | None
    ) -> None:
        self.index = index
        self._tokens = tokens
        self._is_value = is_value
        self._class_name = class_name
        self._declarations: list[Declaration] = []
        self._specifiers: set[str] = set()
        self._attributes: list[Attribute] = []
        self._shared_attributes: list[Attribute] = []
        self._type: Tokens = []
        self._name: Tokens = []
        self._is_pack = False
        self._explicit_if: Tokens = []
        self._member_at = 0  # in `_type`, where the first `Class::*` or `(` of a declarator begins

    def _kind(self, ahead: int = 0) -> str:
        index = self.index + ahead
        return self._tokens[index].kind if index < len(self._tokens) else ""

    def _take_to(self, end: int) -> Tokens:
        taken, self.index = self._tokens[self.index : end], end
        return taken

    def _take_group(self) -> Tokens:
        return self._take_to(self.index + self._tokens[self.index].width)

    def _take_parameters(self) -> None:
        if self._kind() == "(":
            self._type += self._take_to(end_of_parameters(self._tokens, self.index))

    def _take_attributes(self) -> list[Attribute]:
        attributes, self.index = read_attributes(self._tokens, self.index)
        return attributes

    def _has_type(self) -> bool:
        for token in self._type:  # noqa: SIM110  # a generator would take thrice as long
            if token.kind not in QUALIFIERS:
                return True
        return False

    def _name_is_type(self) -> None:
        if self._name:
            self._type += self._name
            self._name = []

    def read_parameter(self) -> VariableDeclaration:
        self._read_head()
        if not self._has_type():
            self._name_is_type()
        self._read_suffixes()
        token = self._name[-1] if self._name else self._tokens[0]
        if self._kind() == "(":  # a parameter of function type is a pointer
            self._type += [token.respelled(kind) for kind in "(*)"]
            self._type[-3].width = 3
            self._take_parameters()
        if self._kind() not in ("", "="):
            raise SourceError(self._tokens[self.index], "expected ',' or ')' after a parameter")
        name = token.text if self._name else ""
        default = self._tokens[self.index :]
        type_ = as_specifiers(self._attributes) + self._type
        return VariableDeclaration(token, name, type_, default, is_pack=self._is_pack)

    def read_declaration(self) -> list[Declaration]:
        first = token_near(self._tokens, self.index)
        self._read_head()
        if self._kind() in (";", "") and not (self._name and self._has_type()):
            return self._without_declarator(first)
        head = self._type[: self._member_at or None]
        shared_attributes = list(self._shared_attributes)
        while True:
            declaration = self._read_declarator(first)
            self._declarations.append(declaration)
            _name_by_typedef(self._declarations[0], declaration)
            if (following := self._kind()) != ",":
                break
            self.index += 1
            self._type = head[: find_outside_angles(head, _POINTERS)]
            self._name, self._attributes = [], list(shared_attributes)
            self._read_head()
        if following not in ("", ";") and not isinstance(declaration, FunctionDeclaration):
            expect(self._tokens, self.index, ";")
        return self._declarations

    def _without_declarator(self, first: Token) -> list[Declaration]:
        if not self._declarations:
            if "friend" not in self._specifiers:
                raise SourceError(first, "this declaration declares nothing")
            friend = ClassDeclaration(first, "", "class", [], None, specifiers={"friend"})
            written = [each for each in self._name or self._type if each.kind != "typename"]
            _set_name(friend, written or [first])
            return [friend]
        declared = self._declarations[-1]
        declared.specifiers |= self._specifiers
        if isinstance(declared, ClassDeclaration):
            declared.is_anonymous_member = declared.name.startswith("(")
        return self._declarations

    def _read_head(self) -> None:
        """Reads up to and including the declared name."""
        while True:
            kind = self._kind()
            if kind in ATTRIBUTE_STARTS and (attributes := self._take_attributes()):
                self._attributes += attributes
                if not (self._name and self._has_type()):  # after a name they are its own
                    self._shared_attributes += attributes
            elif kind in SPECIFIERS:
                self.index += 1
                if kind == "explicit" and self._kind() == "(":
                    self._explicit_if = self._take_group()
                else:
                    self._specifiers.add(kind)
            elif kind in _TYPE_WORDS:
                if kind == "::*":
                    self._member_at = self._member_at or len(self._type)
                self._name_is_type()
                self._type.append(self._tokens[self.index])
                self.index += 1
            elif kind == "...":
                self._name_is_type()
                self._is_pack = True
                self.index += 1
            elif kind in TAG_KEYS:
                self._read_tag()
            elif kind in _NAME_STARTS:
                self._name_is_type()
                self._name = self._take_to(self._end_of_name())
            elif kind == "(" and self._is_grouped_name():
                self._name_is_type()
                self._read_grouped_name()
                return
            else:
                return

    def _end_of_name(self) -> int:
        tokens = self._tokens
        end = skip_name(tokens, self.index)
        if end > self.index and tokens[end - 1].kind != "::":
            return end
        if kind_at(tokens, end) == "~":
            return end + 2
        if kind_at(tokens, end) != "operator":
            raise SourceError(token_near(tokens, end), "expected a name")
        if (operator := operator_name(tokens, end)) and kind_at(tokens, operator[1]) != "<":
            return operator[1]
        return find_outside_angles(tokens, ("(",), operator[1] if operator else end)

    def _is_grouped_name(self) -> bool:
        if self._name and self._has_type():
            return False
        is_plain = self._kind(1) == "NAME" and self._kind(2) == ")" and self._has_type()
        return is_plain or is_declarator_group(self._tokens, self.index)

    def _read_grouped_name(self) -> None:
        group = self._take_group()
        at = find(group, ("NAME",), find(group, ("::*",), 1) if is_member_group(group, 0) else 1)
        self._member_at = self._member_at or len(self._type)
        self._name = group[at : at + 1]
        if at > 1:
            opening = group[0].respelled("(")
            opening.width = len(group) - len(self._name)
            self._type += [opening, *group[1:at], *group[at + 1 :]]
            self._take_parameters()

    def _read_suffixes(self) -> None:
        while self._kind() in ATTRIBUTE_STARTS:
            self._attributes += self._take_attributes()
            if self._kind() != "[":
                return
            self._type += self._take_group()

    def _read_tag(self) -> None:
        """A class or an enumeration: its definition, a forward declaration, or just its name."""
        self._name_is_type()
        tokens, key = self._tokens, self._tokens[self.index]
        self.index += 1
        attributes = self._take_attributes()
        is_scoped = key.kind == "enum" and self._kind() in ("class", "struct")
        self.index += is_scoped
        attributes += self._take_attributes()
        name = self._take_to(skip_name(tokens, self.index))
        is_final = self._kind() == "NAME" and tokens[self.index].text == "final"
        self.index += is_final
        if self._kind() not in ("{", ":", ";"):
            self._type += [key, *name]
            return
        heritage = self._take_to(find_outside_angles(tokens, ("{", ";"), self.index))[1:]
        body = self._take_group() if self._kind() == "{" else None
        if self._kind() == "__attribute__":
            attributes += self._take_attributes()
        name = name or [key.respelled("NAME", f"(unnamed {key.kind} {key.order})")]
        declaration: Declaration
        if key.kind == "enum":
            items = filter(None, split(body[1:-1] if body else []))
            enumerators = [(item[0], item[find(item, ("=",)) + 1 :]) for item in items]
            if gap := next(filter(is_gap, body or ()), None):  # no enumerator's value is known
                names = [after for before, after in pairwise(body or ()) if before.kind in "{,;"]
                enumerators = [(each, [gap]) for each in names]
            declaration = EnumDeclaration(
                key, "", is_scoped, heritage, enumerators if body else None
            )
        else:
            declaration = ClassDeclaration(key, "", key.kind, split(heritage), body)
        _set_name(declaration, name)
        declaration.attributes = attributes
        declaration.specifiers.update(["final"] * is_final)
        self._declarations.append(declaration)
        self._type += [key, declaration.token]

    def _read_declarator(self, first: Token) -> Declaration:
        declaration: Declaration
        if self._kind() == "(" and self._name and self._is_function():
            declaration = self._read_function()
        elif self._kind() == "[" and not self._name and "auto" in [t.kind for t in self._type]:
            names = [token for token in self._take_group() if token.kind == "NAME"]
            declaration = VariableDeclaration(first, "", self._type, self._read_initializer())
            declaration.bindings = names
        else:
            if self._kind() == ":" and not self._has_type():
                self._name_is_type()
            if not self._name and self._kind() != ":":
                raise SourceError(token_near(self._tokens, self.index), "expected a name")
            if find_outside_angles(self._name, ("operator", "~")) < len(self._name):
                raise SourceError(self._name[0], "only a function can have this name")
            declaration = self._read_variable(first)
            if self._name:
                _set_name(declaration, self._name)
        declaration.specifiers |= self._specifiers
        declaration.attributes[:0] = self._attributes
        if declaration.attributes and (vector := as_specifiers(declaration.attributes)):
            if isinstance(declaration, FunctionDeclaration):
                declaration.result = vector + declaration.result
            elif isinstance(declaration, (VariableDeclaration, AliasDeclaration)):
                declaration.type = vector + declaration.type
        return declaration

    def _read_variable(self, first: Token) -> Declaration:
        self._read_suffixes()
        if "typedef" in self._specifiers:
            self._take_parameters()
            return AliasDeclaration(first, "", self._type)
        width = None
        if self._kind() == ":":
            width = self._take_to(find(self._tokens, (",", ";", "=", "{"), self.index))[1:]
        return VariableDeclaration(first, "", self._type, self._read_initializer(), width)

    def _read_initializer(self) -> Tokens:
        if self._kind() in ("(", "{"):
            return self._take_group()
        if self._kind() == "=":
            return self._take_to(find_outside_angles(self._tokens, (",", ";"), self.index))
        return []

    def _is_function(self) -> bool:
        if "typedef" in self._specifiers:
            return False
        after = self._kind(self._tokens[self.index].width)
        if self._class_name is not None or after not in (";", ",", ""):
            return True
        return all(map(self._looks_like_parameter, split(inside(self._tokens, self.index))))

    def _looks_like_parameter(self, tokens: Tokens) -> bool:
        index = read_attributes(tokens, 0)[1]
        kind = kind_at(tokens, index)
        if kind in QUALIFIERS or kind in TAG_KEYS or kind in ("...", "register"):
            return True
        end = index + 1 if kind in BASIC_TYPES else skip_name(tokens, index)
        if end == index or kind_at(tokens, end) == "{":
            return False
        if kind_at(tokens, end) == "(":
            has_suffix = kind_at(tokens, end + tokens[end].width) in ("[", "(")
            return (kind in BASIC_TYPES or has_suffix) and is_declarator_group(tokens, end)
        if kind in BASIC_TYPES or kind_at(tokens, end) in ("NAME", "auto", *QUALIFIERS):
            return True
        could_be_type = kind_at(tokens, end) in ("", "[", "...", *_POINTERS)
        return could_be_type and not (self._is_value and self._is_value(tokens[end - 1]))

    def _read_function(self) -> FunctionDeclaration:
        function = FunctionDeclaration(self._name[0], "", self._type, [])
        _set_name(function, self._name)
        if function.name == CONVERSION:
            function.result = self._name[find(self._name, ("operator",)) + 1 :]
        elif not self._has_type() and function.name != DESTRUCTOR:
            owners = [token.text for token in function.qualifier] or [self._class_name or ""]
            if function.name in owners:
                function.name = CONSTRUCTOR
        function.parameters_at, function.explicit_if = self._tokens[self.index], self._explicit_if
        parameters = self._take_group()[1:-1]
        # Without a return type it is a macro that we lack, such as `TEST_CASE("name") {...}`.
        if self._has_type() or not function.name.isidentifier() or self._kind() != "{":
            read_parameters(function, parameters)
        self.index = read_function_tail(function, self._tokens, self.index)
        return function


def _name_by_typedef(first: Declaration, declared: Declaration) -> None:
    """For `typedef struct {...} name;`"""
    is_unnamed = isinstance(first, ClassDeclaration) and first.name.startswith("(")
    if is_unnamed and isinstance(declared, AliasDeclaration) and declared.type[-1] is first.token:
        assert isinstance(first, ClassDeclaration)
        first.typedef_name = first.typedef_name or declared.name


def _set_name(declaration: Declaration, name: Tokens) -> None:
    """Takes `A<T>::name<int>` apart."""
    if len(name) == 1 and name[0].kind == "NAME":
        declaration.token, declaration.name = name[0], name[0].text
        return
    start = 0
    while (stop := find_outside_angles(name, ("::", "operator"), start)) < len(name):
        if name[stop].kind == "operator":
            break
        start = stop + 1
    declaration.qualifier = name[: max(start - 1, 0)]
    declaration.token = token_near(name, start)
    end = start + 1
    if declaration.token.kind == "operator":
        declaration.name, end = operator_name(name, start) or (CONVERSION, len(name))
    else:
        declaration.name = DESTRUCTOR if declaration.token.kind == "~" else declaration.token.text
    if kind_at(name, end) == "<":
        declaration.specialized_for = name[end + 1 : -1]
