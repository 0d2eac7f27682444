"""LLVM IR as data, for passes to work on: `records`, with one reader and one printer.

The reader takes what lowering writes and what LLVM prints. It reads a function's body, and an
instruction's operands, only when a pass asks for them. What no pass has changed prints as it came.
"""

from .printing import (
    print_expression,
    print_function,
    print_global,
    print_instruction,
    print_module,
)
from .reading import (
    read_attributes,
    read_body,
    read_expression,
    read_function,
    read_instruction,
    read_module,
    read_renamed,
    with_globals_renamed,
    with_words_replaced,
)
from .records import (
    LINE_MARK,
    Block,
    Function,
    Global,
    Heading,
    Instruction,
    Module,
    Operand,
    binary,
    branch,
    call,
    cast,
    element_pointer,
    jump,
    load,
    phi,
    select,
    store,
)
from .tokens import UnreadableError, globals_in, names_in, size_of

__all__ = [
    "LINE_MARK",
    "Block",
    "Function",
    "Global",
    "Heading",
    "Instruction",
    "Module",
    "Operand",
    "UnreadableError",
    "binary",
    "branch",
    "call",
    "cast",
    "element_pointer",
    "globals_in",
    "jump",
    "load",
    "names_in",
    "phi",
    "print_expression",
    "print_function",
    "print_global",
    "print_instruction",
    "print_module",
    "read_attributes",
    "read_body",
    "read_expression",
    "read_function",
    "read_instruction",
    "read_module",
    "read_renamed",
    "with_globals_renamed",
    "select",
    "size_of",
    "store",
    "with_words_replaced",
]
