"""Operators: the user's overloads first, then the built-in meanings."""

from __future__ import annotations

from ...constants import arithmetic, evaluator
from ...constants.arithmetic import COMPARISONS
from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Scope
from ...model.tree import Binary, Constant, Expression
from ...model.types import BOOL, Class, Enum, Floating, Pointer
from ...names import layout
from ...source import Token
from ...syntax.parser import Syntax
from ..conversion import conversions, overloads, ranking, user_conversions
from ..objects import special_members
from . import calls, conditionals, expressions, member_pointers, overloaded, privacy, provided

_NUMBERS = (types.Integer, Floating)
_APART = ("&&", "||", "<=>")  # from the usual arithmetic
_INTEGERS_ONLY = ("%", "&", "|", "^", "<<", ">>")


def by_overload(
    symbol: str, operands: list[Expression], use: Token, scope: Scope, written: Syntax | None
) -> Expression | None:
    chosen = overloaded.choose(symbol, operands, use, scope, written)
    return chosen and call(chosen, use, operands, scope)


def call(
    chosen: overloads.Candidate, use: Token, operands: list[Expression], scope: Scope
) -> Expression:
    function, is_reversed = chosen.function, chosen.rewriting == overloads.REVERSED
    operands = operands[::-1] if is_reversed else operands
    is_comparison = function.name.removeprefix("operator") in overloaded.REWRITABLE
    if is_comparison and "default" in function.declaration.specifiers:
        special_members.refuse_deleted(function, use)
    if function.has_this:
        result = calls.make(function, operands[0], operands[1:], use)
        privacy.check(function, operands[0].type, use, scope)
    else:
        result = calls.make(function, None, operands, use)
    if function.name == "operator<=>" and chosen.rewriting != overloads.AS_WRITTEN:
        zero = Constant(types.INT, use.respelled("NUMBER", "0"), 0)
        return binary(use, zero, result, scope) if is_reversed else binary(use, result, zero, scope)
    if function.name == "operator==" and use.kind == "!=":
        return tree.Unary(BOOL, use, conversions.to_bool(result), "!")
    return result


def invalid(symbol: str, operands: list[Expression], use: Token) -> SourceError:
    for each in operands:
        if unknown := conversions.unknown_in(each.type):
            return unknown.error
    spelled = " and ".join(f"'{each.type}'" for each in operands)
    return SourceError(use, f"there is no operator '{symbol}' for {spelled}")


def check_binary(syntax: Syntax, scope: Scope) -> Expression:
    left, operator, right = syntax.children
    left, right = expressions.check(left, scope), expressions.check(right, scope)
    return binary(operator, left, right, scope, syntax)


def binary(
    use: Token, left: Expression, right: Expression, scope: Scope, written: Syntax | None = None
) -> Expression:
    symbol = use.kind
    if type(left.type) in _NUMBERS and type(right.type) in _NUMBERS and symbol not in _APART:
        first = conversions.promote(conversions.value(left))
        if result := _on_numbers(symbol, first, conversions.promote(conversions.value(right)), use):
            return _folded(result) if scope.is_unevaluated else result
    if found := by_overload(symbol, [left, right], use, scope, written):
        return found
    if symbol in ("&&", "||"):
        left, right = conversions.to_bool(left), conversions.to_bool(right)
        if symbol == "&&":
            return tree.Conditional(BOOL, use, left, right, Constant(BOOL, use, 0))
        return tree.Conditional(BOOL, use, left, Constant(BOOL, use, 1), right)
    scalars = conversions.to_scalar(left), conversions.to_scalar(right)
    built = _built_in("<" if symbol == "<=>" else symbol, *scalars, use)
    if built is None or (symbol == "<=>" and not _has_order(*scalars, built.left.type)):
        raise invalid(symbol, [left, right], use)
    if symbol == "<=>":
        return provided.call("__three_way", [built.left, built.right], use, scope)
    return built


def _folded(node: Binary) -> Expression:
    """Spares the interpreter the arithmetic of template arguments and `if constexpr`."""
    left, right = node.left, node.right
    if type(left) is not Constant or type(right) is not Constant or type(left.type) is Floating:
        return node
    try:
        number = arithmetic.binary(node.operator, left.value, right.value, left.type)
    except ArithmeticError:
        return node
    return Constant(node.type, node.token, number)


def _has_order(left: Expression, right: Expression, common: types.Type) -> bool:
    """Unlike `<`, `<=>` mixes no `bool` with a number, and makes no negative number unsigned."""
    if (left.type.plain is BOOL) != (right.type.plain is BOOL):
        return False
    if not isinstance(common, types.Integer) or common.signed:
        return True
    try:
        signed = (
            e for e in (left, right) if getattr(types.representation(e.type), "signed", False)
        )
        return all(evaluator.number_in(each).number >= 0 for each in signed)
    except evaluator.NotConstantError:
        return False


def _built_in(symbol: str, left: Expression, right: Expression, use: Token) -> Binary | None:
    if types.is_arithmetic(left.type) and types.is_arithmetic(right.type):
        return _on_numbers(symbol, conversions.promote(left), conversions.promote(right), use)
    if symbol not in COMPARISONS:
        return _pointer_arithmetic(symbol, left, right, use)
    shared = conditionals.common_scalar_type(left, right)
    has_null = types.NULL_POINTER in (left.type.plain, right.type.plain)
    has_null |= isinstance(shared, types.MemberPointer)  # which has no order either
    if shared is None or (has_null and symbol not in ("==", "!=")):
        return None
    left, right = conversions.convert(left, shared), conversions.convert(right, shared)
    return Binary(BOOL, use, symbol, left, right)


def _on_numbers(symbol: str, left: Expression, right: Expression, use: Token) -> Binary | None:
    common = conversions.common_arithmetic_type(left.type, right.type)
    if symbol in _INTEGERS_ONLY and isinstance(common, Floating):
        return None
    if common is types.HALF and symbol in COMPARISONS and left.type is not right.type:
        common = types.FLOAT  # DPC++ does not round the integer to a `half`
    if symbol not in ("<<", ">>"):
        left, right = conversions.change_type(left, common), conversions.change_type(right, common)
    return Binary(BOOL if symbol in COMPARISONS else left.type, use, symbol, left, right)


def _half_as_float(value: Expression) -> Expression:
    """DPC++'s `half` is a class, which is a `float` wherever it has no operator of its own."""
    return conversions.change_type(value, types.FLOAT) if value.type.plain is types.HALF else value


def _pointer_arithmetic(
    symbol: str, left: Expression, right: Expression, use: Token
) -> Binary | None:
    if symbol == "+" and isinstance(right.type, Pointer):
        left, right = right, left
    if symbol not in ("+", "-") or not isinstance(left.type, Pointer):
        return None
    pointee = layout.complete(left.type.pointee, use)
    if types.is_integral(right.type):
        return Binary(left.type, use, symbol, left, conversions.change_type(right, types.LONG))
    is_alike = isinstance(right.type, Pointer) and right.type.pointee.plain is pointee.plain
    if symbol == "-" and is_alike:
        return Binary(types.LONG, use, symbol, left, right)
    return None


def check_subscript(syntax: Syntax, scope: Scope) -> Expression:
    array = expressions.check(syntax.children[0], scope)
    index = expressions.check_operand(syntax.children[1], scope)
    use = array.token
    if found := by_overload("[]", [array, index], use, scope, syntax):
        return found
    if isinstance(index.type, types.Unknown):
        index.type = types.LONG
    if types.is_integral(array.type) and array.has_effects() and index.has_effects():
        raise unsupported(use, "'index[pointer]' with side effects on both sides is")
    address = _built_in("+", conversions.to_scalar(array), conversions.to_scalar(index), use)
    if address is None or not isinstance(address.type, Pointer):
        raise invalid("[]", [array, index], use)
    is_expiring = isinstance(array.type, types.Array) and not ranking.is_lvalue(array)
    return calls.dereference(address, is_expiring)


def check_unary(syntax: Syntax, scope: Scope) -> Expression:
    operator, operand = syntax.children
    if syntax.token.kind == "&" and operand.kind == "name":
        name = operand.children[0]
        if member_pointers.is_member(name):
            return member_pointers.address_of(name, scope)
    return unary(operator, expressions.check(operand, scope), scope, syntax)


def unary(use: Token, operand: Expression, scope: Scope, written: Syntax) -> Expression:
    symbol = use.kind
    if found := by_overload(symbol, [operand], use, scope, written):
        return found
    if symbol in ("++", "--"):
        return _increment(use, operand)
    if symbol == "!":
        return tree.Unary(BOOL, use, conversions.to_bool(operand), symbol)
    if symbol == "&" and operand.type is types.OVERLOADED:
        return operand
    if symbol == "&":
        if not ranking.is_lvalue(operand):
            raise SourceError(use, "a temporary value has no address")
        return conversions.address_of(operand)
    value = conversions.to_scalar(operand)
    points_to_object = (
        isinstance(value.type, Pointer) and value.type.pointee.plain is not types.VOID
    )
    if points_to_object and symbol in ("*", "+"):
        return calls.dereference(value) if symbol == "*" else value
    accepts = types.is_integral if symbol == "~" else types.is_arithmetic
    if symbol == "*" or not accepts(value.type):
        raise invalid(symbol, [operand], use)
    value = _half_as_float(value) if symbol == "+" else value
    value = conversions.promote(value)
    return (
        conversions.computed(value) if symbol == "+" else tree.Unary(value.type, use, value, symbol)
    )


def check_postfix(syntax: Syntax, scope: Scope) -> Expression:
    operand, use = expressions.check(syntax.children[0], scope), syntax.children[1]
    if found := by_overload(use.kind, [operand, Constant(types.INT, use, 0)], use, scope, syntax):
        return found
    update = _increment(use, operand)
    return tree.Postfix(update.type.plain, use, update)


def _increment(use: Token, operand: Expression) -> Expression:
    if operand.type.plain is BOOL:
        raise invalid(use.kind, [operand], use)
    return _update(use.kind[0], operand, Constant(types.INT, use, 1), use)


def check_assignment(syntax: Syntax, scope: Scope) -> Expression:
    left, use, right = syntax.children
    left, right = expressions.check(left, scope), expressions.check(right, scope)
    return assign(use, left, right, scope, syntax)


def assign(
    use: Token, target: Expression, value: Expression, scope: Scope, written: Syntax | None = None
) -> Expression:
    if found := by_overload(use.kind, [target, value], use, scope, written):
        call = found.operand if isinstance(found, tree.Dereference) else found
        if isinstance(call, tree.Call):
            call.is_right_to_left = True
        return found
    if use.kind != "=":
        return _update(use.kind[:-1], target, value, use)
    _require_modifiable(target, use)
    if isinstance(target.type, Class):
        raise invalid("=", [target, value], use)
    return tree.Assign(target.type, use, target, conversions.convert(value, target.type))


def _update(symbol: str, target: Expression, value: Expression, use: Token) -> Expression:
    built = None
    if isinstance(target.type, Class) and (scalar := user_conversions.scalar_type(target)):
        target = user_conversions.apply(target, scalar.reference()) or target
    if not isinstance(target.type, (Class, Enum)):
        _require_modifiable(target, use)
        operand = conversions.to_scalar(value)
        if target.type.plain is not types.HALF:
            operand = _half_as_float(operand)
        elif types.is_arithmetic(operand.type):  # `half`'s own `+=` takes a `half`
            operand = conversions.change_type(operand, types.HALF)
        built = _built_in(symbol, conversions.value(target), operand, use)
    if built is None or isinstance(built.type, Pointer) != isinstance(target.type, Pointer):
        raise invalid(use.kind, [target, value], use)
    return tree.Update(target.type, use, target, symbol, built.right, computed_as=built.type)


def _require_modifiable(target: Expression, use: Token) -> None:
    if isinstance(target.type, types.Array):
        raise SourceError(use, "an array cannot be assigned to")
    if target.type.is_const:
        reason = f"'{target.type}' is const"
        if isinstance(target, tree.Member) and target.field.record.closure:
            reason = "a lambda's copy of a variable is const"
        raise SourceError(use, f"cannot modify this: {reason}")
    if not ranking.is_lvalue(target) and not isinstance(target.type, Class):
        raise SourceError(use, "cannot modify a temporary value")


def check_comma(syntax: Syntax, scope: Scope) -> Expression:
    left, right = [expressions.check(each, scope) for each in syntax.children]
    if found := by_overload(",", [left, right], syntax.token, scope, syntax):
        return found
    return conversions.after(left, right)
