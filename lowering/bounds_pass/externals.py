"""Finds what a module uses and nobody defines. ptxas and the driver refuse its PTX."""

from __future__ import annotations

import re
from collections import Counter

_NAME = r'@([-\w$.]+|"[^"\n]*")'
_DECLARED = re.compile(rf"(?m)^(?:declare [^@\n]*{_NAME}|{_NAME} = external (?!.*addrspace\(3\) ))")
_PROVIDED = re.compile(r"llvm\..*|__nv_.*|__nvvm_reflect.*|vprintf|malloc|free|__assertfail")


def undefined_names(ir: str) -> list[str]:
    declared = [function or variable for function, variable in _DECLARED.findall(ir)]
    lacking = [name for name in declared if not _PROVIDED.fullmatch(name)]
    mentions = Counter(re.findall(_NAME, ir) if lacking else ())
    return [name for name in lacking if mentions[name] > 1]
