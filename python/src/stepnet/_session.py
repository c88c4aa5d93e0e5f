"""Runs commands in this Python process's one Java process, which starts on first use and again after a crash."""

import atexit
import contextlib
import math
import os
import queue
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stepnet import _messages, _wire
from stepnet._java import JavaError
from stepnet._process import Call, Process

_BAD_INPUT = 2
# On Windows, Ctrl-C does not end a wait.
_POLL_SECONDS = 0.1
_TWICE_SECONDS = 1.0

_lock = threading.Lock()
_process: Process | None = None
_last_interrupt = -math.inf


class Refusal(ValueError):
    """Java's word on bad input."""


@dataclass(frozen=True)
class Reply:
    """Standard output, the outputs that were asked for, and the notices from before the search and from then on."""

    printed: bytes
    outputs: list[bytes]
    reading: list[str]
    searching: list[str]


def run(
    words: Sequence[str],
    inputs: Mapping[str, bytes | _wire.Frame],
    outputs: Sequence[str] = (),
    *,
    stoppable: bool = False,
    verbose: bool = False,
) -> Reply:
    """Runs a command whose files of these names are in memory. Ctrl-C makes a stoppable one return early."""
    for _ in range(2):
        java = process()
        call = java.open_call()
        try:
            java.send(_wire.run(call.number, words, inputs, outputs))
            _wait(java, call, stoppable, verbose)
        finally:
            java.close_call(call)
        # A Java that died before it had the command may have died while idle. A new one gets the command.
        if call.begun:
            break
    if call.status is None:
        raise JavaError(call.failure)
    reading, searching = _messages.lines(call.reading), _messages.lines(call.searching)
    if call.status != 0:
        raise (Refusal if call.status == _BAD_INPUT else JavaError)(_messages.failure(reading + searching))
    return Reply(call.files[0], call.files[1:], reading, searching)


def process() -> Process:
    global _process
    with _lock:
        if _process is None or _process.failure is not None:
            _process = Process()
        return _process


def _wait(java: Process, call: Call, stoppable: bool, verbose: bool) -> None:
    global _last_interrupt
    shown = 0
    while True:
        try:
            if not call.ended:
                with contextlib.suppress(queue.Empty):
                    call.wake.get(timeout=_POLL_SECONDS)
            ended = call.ended
            if verbose:
                lines = _messages.lines(call.reading + call.searching)
                sys.stderr.writelines(line + "\n" for line in lines[shown:])
                shown = len(lines)
            if ended:
                return
        except KeyboardInterrupt:
            # In a loop of fits each would take one Ctrl-C, so two in quick succession leave the loop.
            before, _last_interrupt = _last_interrupt, time.monotonic()
            if not stoppable or _last_interrupt - before < _TWICE_SECONDS:
                raise
            stoppable = False
            java.send(_wire.stop(call.number))


def _leave_to_parent() -> None:
    global _lock, _process
    if _process is not None:
        _process.disown()
    _lock, _process = threading.Lock(), None


@atexit.register
def _close() -> None:
    if _process is not None:
        _process.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_to_parent)
