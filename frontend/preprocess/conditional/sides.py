"""Where the host's compiler may see other text than the device's, as under `#ifdef __NVPTX__`."""

from __future__ import annotations

from collections.abc import Iterable

from ...source import Source, Token, Tokens

TARGET_MACROS = "__SYCL_TARGET_NVIDIA_GPU_SM_"
# DPC++'s other devices have none of these. The last is defined only if a flag does that.
GPU_MACROS = ("__NVPTX__", "__PTX__", "__SYCL_CUDA_ARCH__", "__CUDA_ARCH__")
# The host's compiler has none of these.
DEVICE_MACROS = (
    "__SYCL_DEVICE_ONLY__",
    "__NVPTX__",
    "__PTX__",
    "__SYCL2PTX__",
    "__SYCL_CUDA_ARCH__",
    TARGET_MACROS,
)


class OneSidedText:
    """All branches of each `#if` that tells the two sides apart, or whose answer is in doubt."""

    def __init__(self) -> None:
        self.is_read_as_host = False  # then only the answers in doubt count
        self.is_anywhere = False  # the host alone reads some header of the project's
        self.lacks_text = False  # see gaps.py
        self.macros: set[str] = set()
        self.runs: dict[Source, list[Tokens]] = {}
        self.skipped: set[Token] = set()  # the first tokens of the runs that only the host sees

    def is_told_by(self, tested: Iterable[str]) -> bool:
        prefixes = () if self.is_read_as_host else DEVICE_MACROS
        return any(name in self.macros or name.startswith(prefixes) for name in tested)

    def add(self, run: Tokens, is_active: bool) -> None:
        """`run` is a directive, or the text between two."""
        words = [token.text for token in run[:3]]
        if run[0].kind != "DIRECTIVE":
            self.runs.setdefault(run[0].source, []).append(run)
            self.skipped.update(() if is_active else run[:1])
        elif words[1:2] in (["define"], ["undef"]):
            self.macros.update(words[2:])


def includes_own_header(run: Tokens) -> bool:
    words = [token.text for token in run[1:3]] if run[0].kind == "DIRECTIVE" else []
    return words[:1] == ["include"] and words[1:] != ["<"]
