"""Runs the program of the command line on a simulated GPU."""

import sys

from . import Driver

finished = Driver().run(sys.argv[1:])
print(finished.stdout, end="")
print(finished.stderr, end="", file=sys.stderr)
sys.exit(finished.returncode)
