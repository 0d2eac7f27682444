"""Bounds from outside the source: options, a bounds file, and the launches in the file.

`inference` reads a bound off the launches; `policy` sets one outside bound against the author's;
`checks` holds the result against the hardware; `resolution` joins them for source input, and
`existing_ir` for LLVM IR.
"""
