"""Which variables are in scope where a jump starts and where it lands."""

from __future__ import annotations

from . import tree


def declared_at(body: tree.Statement) -> dict[tree.Node, list[tree.Declare]]:
    """For each label, `goto` and `switch`, outermost first."""
    found: dict[tree.Node, list[tree.Declare]] = {}

    def visit(node: tree.Node, declared: list[tree.Declare]) -> None:
        if isinstance(node, tree.Label | tree.Goto | tree.Switch):
            found[node] = declared
        for child in node.children():
            if isinstance(child, tree.Declare):
                declared = [*declared, child]
            elif isinstance(child, tree.Statement):
                visit(child, declared)

    visit(body, [])
    return found
