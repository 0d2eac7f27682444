"""IR is read in one place, and llvmlite's internals are used in one place."""

import ast

from support.compiling import ROOT

# Every file that handles IR and has regular expressions, and what those match.
WITH_PATTERNS = {
    "core/ir/reading.py": "IR: this is the reader",
    "core/ir/tokens.py": "IR: this is the reader",
    "lowering/bounds_pass/": "another compiler's text, in any layout, which must be preserved",
    "lowering/codegen/inline_ptx.py": "a template of inline PTX",
    "lowering/codegen/ir_types.py": "names and strings of C++",
    "lowering/codegen/shared_operands.py": "a template of inline PTX",
    "lowering/targets/cpu/state.py": "the shorthand of our .ll files, which is not IR yet",
    "nvptx/architectures.py": "an architecture's name",
    "nvptx/emission.py": "PTX",
    "nvptx/entries.py": "PTX",
    "nvptx/joining.py": "PTX",
    "nvptx/only_read.py": "PTX",
    "nvptx/pressure.py": "PTX",
    "nvptx/ptxas.py": "the messages of ptxas",
    "nvptx/versions.py": "PTX",
    "sycl2ptx/compiling/isolated_llvm.py": "LLVM's messages, and line ends",
}
STAGES_WITH_IR = ("core/", "lowering/", "nvptx/")
SOURCES = {
    path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_text())))
    for folder in ("core", "host", "lowering", "nvptx", "sycl2ptx")
    for path in (ROOT / folder).rglob("*.py")
}


def imports(nodes):
    """Their dotted names, without the leading dots of a relative one."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def importers_of(*modules):
    prefixes = tuple(f"{each}." for each in modules)
    return {
        path
        for path, nodes in SOURCES.items()
        if any(f"{name}.".startswith(prefixes) for name in imports(nodes))
    }


def test_no_pass_matches_ir_with_regular_expressions():
    get_ir = importers_of("core.ir", "core.lowered", "llvmlite", "lowering.targets.cpu.module")
    suspects = {x for x in importers_of("re") if x.startswith(STAGES_WITH_IR) or x in get_ir}
    assert [path for path in suspects if not path.startswith(tuple(WITH_PATTERNS))] == []
    assert [x for x in WITH_PATTERNS if not any(path.startswith(x) for path in suspects)] == []


def uses_internals(nodes):
    """Of llvmlite: its `ffi` module, or a private attribute of anything but `self`."""
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    private = [x for x in attributes if x.attr[0] == "_" and not x.attr.endswith("__")]
    return (
        any(each.attr == "ffi" for each in attributes)
        or any(".ffi" in name for name in imports(nodes))
        or any(ast.unparse(x.value) != "self" and x.attr != "_replace" for x in private)
    )


def test_one_file_uses_the_internals_of_llvmlite():
    users = {path for path in importers_of("llvmlite") if uses_internals(SOURCES[path])}
    by_name = {
        path
        for path, nodes in SOURCES.items()
        for node in nodes
        if isinstance(node, ast.Constant) and "llvmlite.binding." in str(node.value)
    }
    assert users | by_name == {"nvptx/llvm_runtime.py"}
