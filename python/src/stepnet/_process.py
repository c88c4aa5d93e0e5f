"""One Java process, and the two threads that serve its pipes.

Only those threads touch the pipes. Python raises KeyboardInterrupt in the main thread, so it never cuts a message.
"""

import contextlib
import io
import itertools
import queue
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import IO, cast

from stepnet import _java, _wire

_PATIENCE_SECONDS = 5
_LAST_BYTES = 4000


@dataclass(eq=False)
class Call:
    """One command, and what Java has said of it so far. It has ended once it has a status or a failure."""

    number: int
    begun: bool = False
    reading: bytearray = field(default_factory=bytearray)
    searching: bytearray = field(default_factory=bytearray)
    files: list[bytes] = field(default_factory=list)
    status: int | None = None
    failure: str | None = None
    wake: queue.SimpleQueue[None] = field(default_factory=queue.SimpleQueue)

    @property
    def ended(self) -> bool:
        return self.status is not None or self.failure is not None


class Process:
    def __init__(self) -> None:
        command = _java.command("dev.stepnet.cli.PythonSession")
        self.failure: str | None = None
        self._calls: dict[int, Call] = {}
        self._numbers = itertools.count()
        self._outbox: queue.SimpleQueue[Sequence[_wire.Chunk] | None] = queue.SimpleQueue()
        # The files have no buffers, whose locks a fork could inherit while they are held.
        self._errors = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._child = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            # Windows cannot delete a folder that a process works in.
            cwd=tempfile.gettempdir(),
            env=_java.environment(),
            # Ctrl-C is for Python, which passes it on to the command that it is waiting for.
            start_new_session=True,
            creationflags=_java.hidden_window(),
        )
        self._requests = cast("IO[bytes]", self._child.stdin)
        self._replies = cast("io.FileIO", self._child.stdout)
        self._reader = threading.Thread(target=self._read, name="stepnet-read", daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, name="stepnet-write", daemon=True).start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def open_call(self) -> Call:
        call = Call(next(self._numbers))
        self._calls[call.number] = call
        # The reader sets the failure before it looks at the calls, so one of the two sees the other.
        if self.failure is not None:
            call.failure = self.failure
        return call

    def close_call(self, call: Call) -> None:
        """Whatever Java still says of the call is dropped."""
        del self._calls[call.number]
        if not call.ended:
            self.send(_wire.stop(call.number))

    def send(self, chunks: Sequence[_wire.Chunk]) -> None:
        self._outbox.put(chunks)

    def close(self) -> None:
        """Java ends when its input does."""
        self._outbox.put(None)
        self._reader.join(_PATIENCE_SECONDS)

    def disown(self) -> None:
        """For a fork, which has none of the threads, and must not keep its parent's Java alive or wait for it."""
        for file in (self._requests, self._replies, self._errors):
            file.close()
        self._child.returncode = 0

    def _write(self) -> None:
        # A broken pipe means that Java has ended, which the reader reports.
        with contextlib.suppress(OSError), self._requests:
            while self._write_next():
                pass

    def _write_next(self) -> bool:
        chunks = self._outbox.get()
        for chunk in chunks or ():
            rest = memoryview(chunk)
            while rest:
                rest = rest[self._requests.write(rest) :]
        return chunks is not None

    def _read(self) -> None:
        stray = b""
        try:
            while (line := self._replies.readline()) and line != _wire.GREETING:
                stray += line
            while len(head := self._take(_wire.HEAD.size)) == _wire.HEAD.size and head.startswith(_wire.MARK):
                _, kind, number, size = _wire.HEAD.unpack(head)
                content = self._take(size)
                if len(content) == size and (call := self._calls.get(number)):
                    _receive(call, kind, content)
            stray += head
        finally:
            self._bury(stray)

    def _take(self, size: int) -> bytes:
        """Fewer bytes only at the end."""
        parts = []
        while size > 0 and (part := self._replies.read(min(size, 1 << 16))):
            parts.append(part)
            size -= len(part)
        return b"".join(parts)

    def _bury(self, stray: bytes) -> None:
        self._outbox.put(None)
        try:
            self._child.wait(_PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
        status = self._child.wait()
        with self._replies, self._errors:
            self._errors.seek(max(0, self._errors.seek(0, io.SEEK_END) - _LAST_BYTES))
            said = (stray + (self._replies.read(_LAST_BYTES) or b"") + self._errors.read()).decode(errors="replace")
        how = f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"
        self.failure = f"Java {how}; the next call starts it again.\n{said.strip()}".strip()
        for call in self._calls.copy().values():
            if not call.ended:
                call.failure = self.failure
                call.wake.put(None)


def _receive(call: Call, kind: bytes, content: bytes) -> None:
    match kind:
        case _wire.BEGUN:
            call.begun = True
        case _wire.READING:
            call.reading += content
        case _wire.SEARCHING:
            call.searching += content
        case _wire.FILE:
            call.files.append(content)
        case _wire.ENDED:
            call.status = content[0]
            call.wake.put(None)
