"""Counts the cores that this process may use, as `os.process_cpu_count` does from Python 3.13."""

import os


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
