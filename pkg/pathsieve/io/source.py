"""A user's file as lines of text, whatever its name: plain, gzipped, or a sheet of a workbook."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple, cast

from pathsieve.errors import InputError
from pathsieve.io import limits
from pathsieve.io.workbook import read_workbook

GZIP, ZIP, HDF5 = b"\x1f\x8b", b"PK\x03\x04", b"\x89HDF"
BLOCK_CHARACTERS = 1_000_000
HEAD_LINES = 300


class Block(NamedTuple):
    """Whole lines of a file."""

    text: str
    first_line: int
    lines: int
    share_read: float  # of the file, up to the end of this block


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # what messages call it
    magic: bytes
    sheet: str | None = None  # a workbook's sheet, as tab-separated text

    @cached_property
    def head(self) -> list[str]:
        """The first lines, from which formats and dialects are recognised."""
        block = next(self.blocks(size=1_000_000), None)
        if block is None or not block.text.strip():
            raise InputError(f"{self.name} is empty. Check that it was saved or downloaded completely.")
        lines = block.text.split("\n", HEAD_LINES)[:HEAD_LINES]
        if len(lines) < 20 and block.share_read < 1:  # very long lines
            lines = next(self.blocks(size=20 * len(lines[0]) + 1_000_000)).text.split("\n", 20)[:20]
        return lines

    @property
    def first_line(self) -> str:
        return next((line.strip().strip('"') for line in self.head if line.strip(' \t,;"')), "")

    def lines(self) -> Iterator[str]:
        """Every line of a file that will be held as text."""
        size = 0
        for block in self.blocks():
            size += len(block.text)
            limits.check_table(self.name, max(size, 0.5 * size / block.share_read))
            yield from io.StringIO(block.text, newline="\n")

    def blocks(self, skip: int = 0, size: int = BLOCK_CHARACTERS) -> Iterator[Block]:
        """The text after the first ``skip`` lines."""
        with self._open() as (raw, binary):
            packed = max(raw.seek(0, os.SEEK_END), 1)
            raw.seek(0)
            stream = io.TextIOWrapper(binary, encoding="utf-8-sig")
            line, unpacked = skip + 1, 0
            try:
                for _ in range(skip):
                    stream.readline(limits.MAX_LINE_CHARACTERS)
                while text := stream.read(size):
                    rest = stream.readline(limits.MAX_LINE_CHARACTERS)
                    unpacked += len(text) + len(rest)
                    limits.check_expansion(self.name, raw.tell(), unpacked)
                    if len(rest) == limits.MAX_LINE_CHARACTERS:
                        raise InputError(f"{self.name} has a line of over {len(rest):,} characters.")
                    if "\0" in text:
                        raise self._not_text(line + text.count("\n", 0, text.index("\0")))
                    block = Block(text := text + rest, line, text.count("\n"), raw.tell() / packed)
                    yield block
                    line += block.lines
            except UnicodeDecodeError:
                raise self._not_text(self._first_bad_line()) from None
            except (EOFError, OSError, zlib.error) as error:
                raise InputError(
                    f"{self.name}, line {self._first_bad_line()}: the file is cut short or damaged "
                    f"({error}). Download or copy it again."
                ) from None

    @contextmanager
    def _open(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """The stored bytes, and the same unpacked."""
        with self.path.open("rb") if self.sheet is None else io.BytesIO(self.sheet.encode()) as raw:
            yield raw, cast(IO[bytes], gzip.GzipFile(fileobj=raw)) if self.magic.startswith(GZIP) else raw

    def _first_bad_line(self) -> int:
        good = 0
        with self._open() as (_, binary):
            try:
                for line in binary:
                    line.decode()
                    good += 1
            except (UnicodeDecodeError, EOFError, OSError, zlib.error):
                pass
        return good + 1

    def _not_text(self, line: int) -> InputError:
        return InputError(
            f"{self.name}, line {line}: this is not UTF-8 text. Save the table as UTF-8 "
            '(in Excel, "CSV UTF-8") or as an .xlsx workbook. A gzipped h5ad must be unpacked first.'
        )


def open_sources(path: str | os.PathLike[str]) -> list[Source]:
    """The file, or each sheet of a workbook with the largest first."""
    file = Path(path).expanduser()
    try:
        if file.exists() and not file.is_file():
            raise InputError(f"{file} is a folder or a pipe, not a file. Give the path of a saved file.")
        with file.open("rb") as stream:
            magic = stream.read(4)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    if magic != ZIP:
        return [Source(file, str(path), magic)]
    sheets = sorted(read_workbook(file).items(), key=lambda sheet: -len(sheet[1]))
    return [Source(file, f"{path} (sheet {title})", magic, text) for title, text in sheets]


def open_source(path: str | os.PathLike[str]) -> Source:
    return open_sources(path)[0]
