"""A matrix that is already in memory, as a DataFrame."""

import numpy as np
import pandas as pd

from pathsieve.errors import InputError
from pathsieve.io import limits
from pathsieve.io.matrix import Matrix, choose_id_column, describes_genes
from pathsieve.io.numbers import find_notation, is_missing, is_number
from pathsieve.io.table import as_text, frame_as_text


def from_frame(frame: pd.DataFrame, decimal: str | None) -> Matrix:
    """Ids come from the index or, where that only counts the rows, from a column."""
    name = "The expression table"
    limits.check_matrix(name, *frame.shape)
    names = as_text(frame.columns)
    spelled = {
        i: as_text(frame.iloc[:, i]) for i, dtype in enumerate(frame.dtypes) if dtype.kind not in "fiu"
    }
    texts = [i for i, cells in spelled.items() if not _mostly_numbers(cells)]
    aside = sorted({*texts, *(i for i, heading in enumerate(names) if describes_genes(heading))})
    rows, corner = as_text(frame.index), str(frame.index.name or "")
    if (place := _id_column(frame, names, rows, aside, spelled)) is not None:
        rows, corner = as_text(frame.iloc[:, place]), names[place]
    numbers = [i for i in range(len(names)) if i not in aside and i != place]
    if any(i in spelled for i in numbers):
        columns = [
            _parse(spelled[i], names[i], decimal) if i in spelled else frame.iloc[:, i] for i in numbers
        ]
        values = np.column_stack([pd.Series(c).to_numpy(np.float64, na_value=np.nan) for c in columns])
    else:
        numeric = frame if len(numbers) == len(names) else frame.iloc[:, numbers]
        values = numeric.to_numpy(np.float64, na_value=np.nan)
    info = frame_as_text(frame.iloc[:, [i for i in aside if i != place]])
    return Matrix(name, values, rows, [names[i] for i in numbers], info, corner=corner)


def _id_column(
    frame: pd.DataFrame, names: list[str], rows: list[str], aside: list[int], spelled: dict[int, list[str]]
) -> int | None:
    """The column that holds the ids when the index is mere row numbers, perhaps filtered or shuffled."""
    numbered = frame.index.name is None and all(map(str.isdigit, rows))
    if not numbered or not names:
        return None
    counts_up = all(int(cell) - row in (0, 1) for row, cell in enumerate(rows))
    if 0 in aside and (counts_up or frame.index.dtype.kind == "i"):
        return choose_id_column(names, as_text(frame.iloc[:, 0]), [i for i in aside if i in spelled])
    return 0 if counts_up and 0 in spelled and len(set(spelled[0])) == len(rows) else None


def _mostly_numbers(cells: list[str]) -> bool:
    known = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, known)) >= len(known)


def _parse(cells: list[str], column: str, decimal: str | None) -> list[float]:
    try:
        return list(map(find_notation(cells, "", decimal).parse, cells))
    except ValueError as error:
        raise InputError(f"The expression table, column {column}: {error}") from None
