"""Whether the operator, function or variable that receives a host variable gets only a copy.

`variable` is the one in question, `tokens` its function's body, and `name` the index of the
mention. A `SourceError` means that we cannot tell.
"""

from __future__ import annotations

from ....check.expression import calls, expressions, members
from ....check.function import functions
from ....check.objects import variables
from ....errors import LimitError, SourceError
from ....model import types
from ....model.entities import Entity, Function, Name, Scope, Template, Variable
from ....model.tree import Expression
from ....model.types import Class, Deduced, Reference, Type
from ....names import lookup, terminals, type_ids
from ....source import Token, Tokens
from ....syntax.brackets import kind_at, start_of_group, start_of_postfix
from ....syntax.declarations import FunctionDeclaration
from ....syntax.keywords import BASIC_TYPES
from ....syntax.parser import Syntax
from ..walk import HostWalk, Place, Places

OPERATORS = frozenset("+ - * / % < <= > >= == != << && || | & ^ ! ~".split())
ASSIGNMENTS = frozenset("= += -= *= /= %= &= |= ^= <<= >>=".split())
# The library's functions and classes that take their arguments by value or by const reference.
_READERS = frozenset(
    """range nd_range id local_accessor accessor buffer vector properties launch_config cluster_size
    parallel_for nd_launch single_task work_group_scratch_size reduction property_list dim3
    work_group_memory printf fprintf min max ceil floor sqrt log2 pow abs to_string
    malloc calloc malloc_device malloc_shared malloc_host memcpy memset fill copy""".split()
)
_STREAMS = ("cout", "cerr", "clog")
_BOUNDARIES = frozenset((",", ";", "?", ":", "(", "[", "{", "return", "else", "do", "case", ""))
_HEADED = ("if", "for", "while", "switch", "constexpr")


def note_scope(tokens: Tokens, scope: Scope) -> None:
    """Often a size is mentioned only in its launch, whose scope is at hand."""
    if scope.frame and not any(token.kind in ("[", ";") for token in tokens):  # no inner scope
        scope.frame.scopes.update(dict.fromkeys((token.order for token in tokens), scope))


def scope_at(variable: Variable, mention: Token) -> Scope:
    """The search for launches passes most statements by, so the function is walked once more."""
    frame = variable.frame
    assert frame is not None
    if mention.order not in frame.scopes and not frame.has_all_scopes:
        frame.has_all_scopes = True
        body = frame.function.declaration.body or []
        scope = functions.enter(frame.function, is_host=True)[0]
        assert scope.frame is not None
        scope.frame.kernels = frame.kernels
        places = Places(token.order for token in body if token.kind == "NAME")
        for step in HostWalk(places, scope.frame).block(body, scope):
            if isinstance(step, Place):
                frame.scopes[step.order] = step.scope
    if mention.order not in frame.scopes:
        raise SourceError(mention, "we do not follow this code")
    return frame.scopes[mention.order]


def _is_copy(type_: Type) -> bool:
    """Whether an object of this type is made from a value without keeping a reference to it."""
    type_ = types.innermost_element(type_)
    if isinstance(type_, Deduced) and type_.template:
        return type_.template.is_library and type_.template.name in _READERS
    if isinstance(type_, Class):
        record = type_.record
        if record.is_instance_of("std::vector"):  # it may make its elements from the value
            return isinstance(element := record.arguments[0], Type) and _is_copy(element)
        return record.is_library and record.name in _READERS
    return types.is_arithmetic(type_) or type_.plain is types.AUTO


def initializes_copy(variable: Variable, tokens: Tokens, name: int, declared: int) -> bool:
    """Whether the token at `declared` declares a variable that holds a copy."""
    while kind_at(tokens, declared) == "]":
        declared = start_of_group(tokens, declared) - 1
    token = tokens[declared]
    found = lookup.unqualified(scope_at(variable, tokens[name]), token.text, tokens[name])
    if not (found and isinstance(found[0], Variable) and found[0].token is token):
        return False
    return _is_copy(type_ids.resolve(found[0].declaration.type, found[0].scope, token))


# ---- Operators ----


def operator_takes_copy(variable: Variable, tokens: Tokens, name: int, start: int) -> bool:
    """`start` is where the operand begins, or the `[` of the subscript that it is."""
    scope, use = scope_at(variable, tokens[name]), tokens[name]
    syntax = terminals.parse_tokens("expression", _expression_around(tokens, start), scope, use)
    path = _path_to(syntax, use)
    if not path:
        return tokens[start].kind == "["  # the bound of an array in a type, or after `new`
    operand = path.pop()
    while path and path[-1].kind in ("subscript", "parenthesized"):
        if path[-1].children[0] is not operand:
            break
        operand = path.pop()
    parent = path[-1] if path else operand
    if parent.kind == "c_cast":
        return _is_copy(type_ids.of_syntax(parent.children[0], scope))
    if parent.kind == "unary":
        is_number = types.is_arithmetic(types.innermost_element(variables.type_of(variable)))
        return is_number and parent.token.kind in ("+", "-", "!", "~")
    if parent.kind == "assign" and parent.children[0] is operand:
        return False
    if parent.kind not in ("binary", "logical", "assign", "subscript"):
        return False
    return _is_printed(parent, scope) or _is_only_read(parent, operand, scope)


def _expression_around(tokens: Tokens, start: int) -> Tokens:
    """With the left side of an assignment only if the operand is all of the right."""
    first = end = start
    is_left_operand = kind_at(tokens, _after(tokens, start)) in OPERATORS
    while (before := kind_at(tokens, first - 1)) not in _BOUNDARIES:
        if before in ASSIGNMENTS and (first < start or is_left_operand):
            break
        previous = start_of_group(tokens, first - 1) if before in (")", "]", "}") else first - 1
        if before == "}" or (before == ")" and kind_at(tokens, previous - 1) in _HEADED):
            break
        first = previous
    while kind_at(tokens, end) not in (",", ";", "?", ":", ")", "]", "}", ""):
        end += tokens[end].width
    return tokens[first:end]


def _after(tokens: Tokens, index: int) -> int:
    index += tokens[index].width
    while kind_at(tokens, index) == "[":
        index += tokens[index].width
    return index


def _path_to(root: Syntax, name: Token) -> list[Syntax]:
    """From the root down to the name; empty if the tree does not show it."""
    path = [root]
    while path[-1].kind != "name" or path[-1].token is not name:
        parts = [each for each in path[-1].children if isinstance(each, Syntax)]
        earlier = [each for each in parts if each.token.order <= name.order]
        if not earlier:
            return []
        path.append(earlier[-1])
    return path


def _is_printed(parent: Syntax, scope: Scope) -> bool:
    """As in `std::cout << a << n`."""
    stream = parent
    while stream.kind == "binary" and stream.children[1].kind == "<<":
        stream = stream.children[0]
    if stream is parent or stream.kind != "name":
        return False
    name: Name = stream.children[0]
    if name.text not in _STREAMS or name.entities or stream.token.text not in ("std", name.text):
        return False
    for each in lookup.unqualified(scope, "operator<<", parent.token, skip_classes=True):
        if not each.is_library and _may_bind_number(each):
            return False
    return True


def _may_bind_number(operator: Entity) -> bool:
    assert isinstance(operator, (Function, Template))
    assert isinstance(operator.declaration, FunctionDeclaration)
    written = operator.declaration.parameters[-1].type
    kinds = {token.kind for token in written}
    if "const" in kinds or not kinds & {"&", "&&"}:
        return False
    if isinstance(operator, Template):
        return "<" not in kinds
    type_ = type_ids.resolve(written, operator.scope, operator.token)
    return not isinstance(types.without_reference(type_), Class)


def _is_only_read(parent: Syntax, operand: Syntax, scope: Scope) -> bool:
    children, value = [], None
    for child in parent.children:
        if isinstance(child, Syntax):
            checked = expressions.check(child, scope)
            value = checked if child is operand else value
            child = Syntax("checked", child.token, [checked])
        children.append(child)
    with scope.unit.noting_calls() as chosen:
        expressions.check(Syntax(parent.kind, parent.token, children), scope)
    return all(
        _is_harmless_parameter(function, position)
        for function, arguments in chosen
        for position, argument in enumerate(arguments)
        if argument is value
    )


def _is_harmless_parameter(function: Function, position: int) -> bool:
    type_ = function.parameters[position].type if position < len(function.parameters) else None
    if isinstance(type_, Reference) and function.is_library:
        return type_.referent.is_const
    return type_ is not None and _is_copy(type_)


# ---- Calls ----


def callee_takes_copy(
    variable: Variable, tokens: Tokens, name: int, opening: int, position: int
) -> bool:
    """For `callee<...>(` or `Type<...> name(`, whose bracket is at `opening`."""
    scope, at = scope_at(variable, tokens[name]), opening - 1
    if kind_at(tokens, at) in ("{", "(", ","):  # `reader({a, b}, ...)`
        outer = start_of_group(tokens, opening)
        return tokens[opening].kind == "{" and callee_takes_copy(variable, tokens, name, outer, -1)
    if kind_at(tokens, at) in BASIC_TYPES:
        return True
    if initializes_copy(variable, tokens, name, at - (kind_at(tokens, at) == "=")):
        return True
    if kind_at(tokens, at) == ">":
        closing, at = at, start_of_group(tokens, at, "<", ">") - 1
        if kind_at(tokens, at) == "static_cast":
            return _is_copy(type_ids.resolve(tokens[at + 2 : closing], scope, tokens[at]))
    if kind_at(tokens, at) != "NAME":
        return False
    written = tokens[start_of_postfix(tokens, at) : opening + tokens[opening].width]
    call = terminals.parse_tokens("expression", written, scope, tokens[at])
    if call.kind == "construct":
        return _is_copy(call.children[0].type)
    if call.kind != "call" or call.children[0].kind not in ("name", "member", "arrow"):
        return False
    callee: Name = call.children[0].children[-1]
    found = _candidates(call, callee, scope)
    if not found:
        return found is not None and callee.text in _READERS
    return all(
        callee.text in _READERS if each.is_library else _takes_copy(each, position, callee)
        for each in found
    )


def _candidates(call: Syntax, callee: Name, scope: Scope) -> list[Entity] | None:
    """Empty for a function of the library's that we lack, None for any other that we lack."""
    written, arguments = call.children
    this: Expression | None = None
    if written.kind != "name":
        try:
            this = members.object_of(written, scope)
        except LimitError:
            raise
        except SourceError:
            return [] if callee.text in ("parallel_for", "memcpy", "memset") else None
        if isinstance(this.type, Class) and this.type.record.is_library:
            return []
        found = members.find(this, callee)
    elif callee.is_qualified:
        found = callee.entities
        if not found and not _names_library(written.token, scope):
            return None
    else:
        operands = calls.check_arguments(arguments, scope)
        found = lookup.with_associated(
            callee.entities, callee.text, operands, callee.token, scope, call
        )
    if not all(map(lookup.is_function, found)):
        called = expressions.check(written, scope)
        return members.operator_of(called, "operator()", callee.token) or None
    return found


def _names_library(first: Token, scope: Scope) -> bool:
    """For the first part of a qualified name, which may be an alias of a namespace."""
    found = lookup.unqualified(scope, first.text, first, lookup.SCOPES)
    return bool(found) and found[0].is_library


def _takes_copy(callee: Entity, position: int, name: Name) -> bool:
    assert isinstance(callee, (Function, Template))
    declaration = callee.declaration
    if not isinstance(declaration, FunctionDeclaration) or position < 0:
        return False
    parameters = declaration.parameters
    packs = [index for index, each in enumerate(parameters[: position + 1]) if each.is_pack]
    if not packs and position >= len(parameters):
        return True  # it is for other calls, or takes `...`
    parameter = parameters[packs[0] if packs else position]
    if packs and parameter is not parameters[-1]:
        return False
    spelled = [token.text for token in parameter.type if token.kind != "const"]
    own = [each.name for each in callee.parameters] if isinstance(callee, Template) else []
    if len(spelled) == 1 and spelled[0] in own:  # deduced, a `T` is never a reference
        return all(not isinstance(each, Type) or _is_copy(each) for each in name.arguments or ())
    if any(word in own for word in spelled):
        return False
    return _is_copy(type_ids.resolve(parameter.type, callee.scope, parameter.token))
