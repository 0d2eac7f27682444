"""Runs `stopwatch.py TIMEOUT PROGRAM ARGUMENT...`, and prints its status, times and peak memory.

This is a small process of its own because a child's peak memory starts at its parent's.
"""

import os
import signal
import sys
import time

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def main(timeout: float, command: list[str]) -> None:
    start = time.perf_counter()
    output_to_log = [(os.POSIX_SPAWN_DUP2, 2, 1)]
    # In a group of its own, so that what it has started ends with it.
    child = os.posix_spawnp(
        command[0], command, os.environ, file_actions=output_to_log, setpgroup=0
    )
    for each in (signal.SIGALRM, signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: os.killpg(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, timeout)
    _, status, usage = os.wait4(child, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    seconds, cpu_seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss * _MAXRSS_UNIT / 1e6
    print(os.waitstatus_to_exitcode(status), seconds, cpu_seconds, megabytes)


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2:])
