"""Runs a whole work-group in one function, as loops over its work-items that LLVM can vectorise.

It serves a kernel in which all work-items provably reach the same waits. Any other
stays a coroutine, so the scheduler still finds each barrier that some work-items skip.

1. `group.ll` and `waits.py` make one function of the kernel, in which each wait is a call.
2. `uniformity.py` finds the values and branches that work-items agree on.
3. `stretches.py` cuts the function at its waits, and at the branches that lead to them. It
   also cuts the loops that `shared_loops.py` picks.
4. `values.py` decides where each value lives, and `writing.py` puts a loop around each stretch.

With checks, a kernel must seem to run in the order of its coroutines. `races.py` finds the cuts
that would show, and `joining.py` moves them. `checked.py` takes the guards out of the loops that
are worth vectorising, and `faults.py` picks the fault that would have come first.
"""
