"""A stand-in for libcuda.so.1, on which a whole program's PTX runs on the simulator.

`libcuda.c` sends each call from the program to this process, where `calls.py` answers it. Device
memory exists only here, so the program crashes if it touches any. Work runs as late as it may, and
later work on other streams runs first, so a missing dependency gives a wrong result.

To run a program by hand: PYTHONPATH=tests python -m simulator.driver ./app
"""

from .calls import Driver

__all__ = ["Driver"]
