"""The one result class."""

import json
import math
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pathsieve import report
from pathsieve.errors import InputError
from pathsieve.result.folder import SUMMARY, file_digests, sha256_of, staged
from pathsieve.result.tables import column_kinds, read_table, write_table
from pathsieve.signature import Signature, load_signature

MEASURED_GENES = "measured_genes.txt"
FORMAT_VERSION = 1
SIGNATURE = "signature.json"


def measured_genes_file(genes: Iterable[str]) -> dict[str, str]:
    """For ``Result.texts``: the genes that a signature could have had, which `annotate` takes as its background."""
    return {MEASURED_GENES: "".join(f"{gene}\n" for gene in genes)}


@dataclass(eq=False, repr=False)
class Result:
    """A summary, tables (also as attributes: ``result.pathways``), notices and perhaps a signature."""

    command: str
    summary: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    notices: list[str] = field(default_factory=list)
    signature: Signature | None = None
    texts: dict[str, str] = field(default_factory=dict)  # further files, by name

    def __post_init__(self) -> None:
        self.summary = _plain(self.summary)
        self.tables = {name: _renumbered(table) for name, table in self.tables.items()}
        self.notices = list(dict.fromkeys(self.notices))

    def __getattr__(self, name: str) -> pd.DataFrame:
        try:
            return self.__dict__["tables"][name]
        except KeyError:
            tables = ", ".join(self.__dict__.get("tables", ()))
            raise AttributeError(f"This result has no '{name}'. Its tables are: {tables}.") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return "\n".join([*self.verdict, f"Tables: {', '.join(self.tables)}"])

    @property
    def verdict(self) -> list[str]:
        """The conclusion in plain words, a paragraph at a time."""
        return report.page_of(self).verdict

    def save(self, out: str | PathLike[str]) -> Path:
        """Write tables, figures, report and summary to a folder, and return the report's path."""
        with staged(out, self.command) as folder:
            for name, table in self.tables.items():
                write_table(table, folder / f"{name}.tsv")
            for name, text in self.texts.items():
                (folder / name).write_text(text, encoding="utf-8", newline="")
            if self.signature:
                self.signature.save(folder / SIGNATURE)
            self._write_report(folder)
            head = {"format_version": FORMAT_VERSION, "command": self.command}
            tail = {
                "notices": self.notices,
                "tables": {name: " ".join(column_kinds(table)) for name, table in self.tables.items()},
                "texts": list(self.texts),
                "files": file_digests(folder),
            }
            summary = dict(**head, **self.summary, **tail)  # which refuses a key that comes twice
            (folder / SUMMARY).write_text(json.dumps(summary, indent=1, allow_nan=False) + "\n")
        return Path(out).expanduser() / "report.html"

    def _write_report(self, folder: Path) -> None:
        report.write_report(self, folder)
        paragraphs = [*self.verdict, *(f"Note: {notice}" for notice in self.notices)]
        lines = (textwrap.fill(x, 100, break_long_words=False, break_on_hyphens=False) for x in paragraphs)
        (folder / "verdict.txt").write_text("\n\n".join(lines) + "\n", encoding="utf-8")


def load_result(folder: str | PathLike[str]) -> Result:
    """Open a result folder."""
    path = Path(folder).expanduser()
    try:
        summary = json.loads((path / SUMMARY).read_bytes())
        if summary.pop("format_version") > FORMAT_VERSION:
            raise InputError(f"{path} was written by a newer pathsieve. Upgrade pathsieve.")
        kinds, texts = summary.pop("tables"), summary.pop("texts")
        if any(Path(name).name != name for name in [*kinds, *texts]):
            raise ValueError("it names files outside the folder")
        digests = summary.pop("files")
        for name in [*(f"{name}.tsv" for name in kinds), *texts, *{SIGNATURE}.intersection(digests)]:
            if sha256_of(path / name) != digests[name]:
                raise ValueError(f"{name} was edited or cut short after it was written")
        tables = {name: read_table(path / f"{name}.tsv", kinds[name].split()) for name in kinds}
        signature = load_signature(path) if SIGNATURE in digests else None
        contents = {name: (path / name).read_bytes().decode() for name in texts}
        command, notices = summary.pop("command"), summary.pop("notices")
        return Result(command, summary, tables, notices, signature, contents)
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} is not a whole pathsieve result folder: {error}.") from None


def _renumbered(table: pd.DataFrame) -> pd.DataFrame:
    """Without the copy that pandas 2 would make of a table whose rows are in order, such as a whole matrix."""
    return table if table.index.identical(pd.RangeIndex(len(table))) else table.reset_index(drop=True)


def _plain(value: Any) -> Any:
    """JSON's own types, with None for a number that is not finite."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
