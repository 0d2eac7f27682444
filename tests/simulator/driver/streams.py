"""Holds work back until something waits for it, and then runs it in the worst order allowed."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count


@dataclass
class Work:
    stream: "Stream"
    serial: int
    action: Callable | None
    after: "Work | None"  # on another stream
    is_done: bool = False


class Stream:
    def __init__(self, context):
        self.context = context
        self.pending = deque()
        self.polls = 0


class Timeline:
    def __init__(self):
        self._serials = count()
        self._busy = {}  # streams, as an ordered set

    def add(self, stream, action=None, after=None):
        stream.pending.append(work := Work(stream, next(self._serials), action, after))
        self._busy[stream] = None
        return work

    def finish(self, work):
        needed = [work]
        while needed:
            if needed[-1].is_done:
                needed.pop()
            elif _is_ready(first := needed[-1].stream.pending[0]):
                self._let_later_work_overtake(first)
                self._run_next(first.stream)
            else:
                needed.append(first.after)

    def finish_stream(self, stream):
        if stream.pending:
            self.finish(stream.pending[-1])

    def finish_context(self, context):
        for stream in [each for each in self._busy if each.context == context]:
            self.finish_stream(stream)

    def _let_later_work_overtake(self, work):
        for other in reversed([each for each in self._busy if each is not work.stream]):
            pending = other.pending
            while pending and pending[0].serial > work.serial and _is_ready(pending[0]):
                self._run_next(other)

    def _run_next(self, stream):
        work = stream.pending.popleft()
        if not stream.pending:
            del self._busy[stream]
        if work.action:
            work.action()
        work.is_done, work.action, work.after = True, None, None


def _is_ready(work):
    return work.after is None or work.after.is_done
