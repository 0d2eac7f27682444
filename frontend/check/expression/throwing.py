"""The `noexcept` operator, as far as the declarations of the called functions decide it."""

from __future__ import annotations

from ...errors import unsupported
from ...model import tree, types
from ...model.entities import Scope
from ...model.types import Class
from ...names import layout
from ...syntax.parser import Syntax
from ..objects import special_members
from . import expressions, privacy


def check_noexcept(syntax: Syntax, scope: Scope) -> tree.Expression:
    operand = expressions.check(syntax.children[0], scope.unevaluated())
    privacy.check_unnamed_uses(operand, scope)
    answers = {_may_throw(each) for each in operand.nodes()}
    if True not in answers and None in answers:
        what = "the noexcept operator, where no plain declaration gives the answer, is"
        raise unsupported(syntax.token, what)
    return tree.Constant(types.BOOL, syntax.token, int(True not in answers))


def _may_throw(node: tree.Node) -> bool | None:
    """None if it is not known. Our library does not repeat each `noexcept` of the host's."""
    if isinstance(node, tree.HostValue):
        raise node.error
    if isinstance(node, (tree.Intrinsic, tree.Compound, tree.Braced)):
        return None
    if isinstance(node, tree.IndirectCall):
        signature = types.signature_in(node.pointer.type)
        if not (signature and signature.is_noexcept):
            return True
    if isinstance(node, tree.Call):
        function, written = node.function, node.function.declaration
        if written.is_noexcept is None:
            return None
        if not written.is_noexcept:
            is_implied = "default" in written.specifiers or written.name.startswith("~")
            return None if is_implied or function.is_library else True
    if isinstance(node, tree.Place) or not isinstance(node, tree.Expression):
        return False
    if not isinstance(made := types.innermost_element(node.type), Class):
        return False
    layout.complete(made, node.token)
    return False if special_members.is_trivial(made, special_members.DESTROY) else None
