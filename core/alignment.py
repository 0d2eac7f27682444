"""Where things go in memory."""


def round_up(value: int, unit: int) -> int:
    return -(-value // unit) * unit


def block_alignment(size: int, needed: int) -> int:
    """For an array of so many bytes. Ported CUDA often casts one to `float4`."""
    return max(needed, min(16, 1 << size.bit_length() >> 1))
