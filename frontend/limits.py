"""Limits that turn runaway input into a message. Real code stays far below all of them."""

INCLUDE_DEPTH = 200
MACRO_TOKENS = 5_000_000
BRACKET_DEPTH = 256
INSTANTIATION_DEPTH = 256
CONSTANT_STEPS = 1_000_000
CONSTANT_CALL_DEPTH = 512
CONSTANT_ELEMENTS = 1 << 22
OBJECT_BYTES = 1 << 40
