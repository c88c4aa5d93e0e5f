"""The bytes on the pipes. SessionInput and SessionOutput, in Java, describe them."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

GREETING = b"stepnet session\n"
MARK = b"\0sn"
HEAD = struct.Struct("<3scii")
BEGUN, READING, SEARCHING, FILE, ENDED = b"b", b"r", b"s", b"f", b"e"
MISSING = -(2**63)

Chunk = bytes | memoryview

_TYPES = {"d": "<f8", "i": "<i8", "m": "<i8", "t": "<i4", "l": "<i4"}


@dataclass(frozen=True)
class Column:
    """Doubles, integers, moments in units of 10^-decimals seconds, or positions among texts or literal labels."""

    kind: Literal["d", "i", "m", "t", "l"]
    values: NDArray[Any]
    distinct: Sequence[str] = ()
    decimals: int = 0


@dataclass(frozen=True)
class Frame:
    rows: int
    columns: Mapping[str, Column]


def run(number: int, words: Sequence[str], inputs: Mapping[str, bytes | Frame], outputs: Sequence[str]) -> list[Chunk]:
    chunks: list[Chunk] = [b"R" + _integer(number) + _texts(words) + _texts(outputs) + _texts(list(inputs))]
    for content in inputs.values():
        chunks.extend(_frame(content) if isinstance(content, Frame) else [b"F" + _integer(len(content)), content])
    return chunks


def stop(number: int) -> list[Chunk]:
    return [b"S" + _integer(number)]


def _frame(frame: Frame) -> Iterator[Chunk]:
    yield b"T" + _integer(frame.rows) + _texts(list(frame.columns))
    for column in frame.columns.values():
        yield column.kind.encode() + (_texts(column.distinct) if column.kind in "tl" else b"")
        yield column.values.astype(_TYPES[column.kind], order="C", copy=False).data.cast("B")
        if column.kind == "m":
            yield _integer(column.decimals)


def _integer(value: int) -> bytes:
    return value.to_bytes(4, "little", signed=True)


def _texts(texts: Sequence[str]) -> bytes:
    encoded = [text.encode(errors="replace") for text in texts]
    return _integer(len(encoded)) + b"".join(_integer(len(text)) + text for text in encoded)
