"""A fitted model with all that is needed to apply it to another cohort."""

import json
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, ValidationError

from pathsieve.arrays import Floats
from pathsieve.errors import InputError
from pathsieve.signature.checks import check_parts
from pathsieve.signature.decision import Calibration, Decision
from pathsieve.signature.ensemble import Ensemble
from pathsieve.signature.linear import Linear
from pathsieve.signature.neighbours import Neighbours
from pathsieve.signature.rbf import Rbf
from pathsieve.study import Preprocessing, Study
from pathsieve.study.stored import Stored

FORMAT_VERSION = 1
MAX_BYTES = 200_000_000
COPY_AGAIN = "Copy it again from its result folder."


class Signature(Stored):
    """Plain JSON that predicts with numpy alone. For survival, 0 divides the risk groups."""

    format_version: Literal[1] = 1
    method: str
    protocol: str = "leak-free"
    outcome: Decision
    preprocessing: Preprocessing
    model: Annotated[Linear | Neighbours | Rbf | Ensemble, Field(discriminator="kind")]
    calibration: Calibration | None = None
    pathways: tuple[str, ...] = ()  # those that its genes came from

    def __repr__(self) -> str:
        return f"<Signature for {self.outcome.name}: {len(self.genes)} genes, {self.method}>"

    __str__ = __repr__

    @property
    def genes(self) -> tuple[str, ...]:
        return self.preprocessing.genes

    def gene_weights(self) -> Floats:
        """How much the model leans on each gene."""
        return np.array(self.model.weights(len(self.preprocessing.features))[: len(self.genes)])

    def scores(self, study: Study) -> Floats:
        """Samples × score columns, for a study that was prepared as the training study was."""
        return self.model.scores(self.preprocessing.transform(study))

    def predict(self, expression: Any, samples: Any = None, **options: Any) -> pd.DataFrame:
        """Scores and classes for a new cohort's raw file or DataFrame; options as in `pathsieve.predict`."""
        from pathsieve.api import predict

        return predict(self, expression, samples=samples, **options).tables["predictions"]

    def to_json(self) -> str:
        return self.model_dump_json(indent=1) + "\n"

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.to_json(), encoding="utf-8")

    @classmethod
    def from_json(cls, text: str | bytes, source: str = "The signature") -> Self:
        try:
            content = json.loads(text, parse_float=_number, parse_int=_number)
            text = json.dumps(content)
        except OverflowError as error:
            raise InputError(f"{source} is damaged: {error}. {COPY_AGAIN}") from None
        except (ValueError, RecursionError):
            content = None
        if not isinstance(content, dict) or not isinstance(content.get("preprocessing"), dict):
            raise InputError(f"{source} is not a signature. Give the signature.json of a result folder.")
        if isinstance(version := content.get("format_version"), int) and version > FORMAT_VERSION:
            raise InputError(f"{source} has format {version}, from a newer pathsieve. Upgrade pathsieve.")
        try:
            signature = cls.model_validate_json(text, strict=True)
            check_parts(signature.outcome, signature.preprocessing, signature.model, signature.calibration)
        except ValidationError as error:
            raise InputError(f"{source} is damaged{_first_problem(error)}. {COPY_AGAIN}") from None
        except ValueError as error:
            raise InputError(f"{source} is damaged: {error}. {COPY_AGAIN}") from None
        return signature


def _number(text: str) -> float:
    """No fitted number comes near these bounds, within which scoring cannot overflow."""
    whole = text.lstrip("-").isdigit()
    if abs(float(text)) > (2**31 if whole else 1e50):
        raise OverflowError(f"{text[:30]} is out of range")
    return int(text) if whole else float(text)


def _first_problem(error: ValidationError) -> str:
    if error.error_count() > 10_000:  # listing them would take more memory than the file
        return " throughout"
    problem = error.errors()[0]
    return f" at {'.'.join(map(str, problem['loc'])) or 'the top'}: {problem['msg']}"


def load_signature(source: Any) -> Signature:
    """Open a signature.json or a result folder. A Signature, or a result that has one, is also taken."""
    source = getattr(source, "signature", source)
    if isinstance(source, Signature):
        return source
    if not isinstance(source, str | PathLike):
        raise InputError("That holds no signature. Give a signature.json, or the result of an analysis.")
    path = Path(source).expanduser()
    try:
        path = path / "signature.json" if path.is_dir() else path
        with path.open("rb") as file:
            text = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(text) > MAX_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for a signature.")
    return Signature.from_json(text, str(path))
