"""What the options ask of the sample sheet: a subset, an outcome and a design."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from pathsieve.errors import InputError, some
from pathsieve.io.numbers import find_notation, is_missing, is_number
from pathsieve.options.study import CohortOptions, StudyOptions
from pathsieve.study import labels
from pathsieve.study.covariate import Covariate
from pathsieve.study.design import MIN_PER_CLASS, Design
from pathsieve.study.follow_up import describe_survival, make_survival
from pathsieve.study.ids import caseless
from pathsieve.study.outcome import Classes, Outcome

# Narrower than for numbers: "none" and "-" can name a class.
_UNKNOWN = frozenset(
    ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "unknown", "missing", "[not available]", "--", "?", "."]
)
PATIENT_HEADING = re.compile(
    r"(patient|subject|donor|individual|participant)(.?(id|no|number))?", re.IGNORECASE
)
NO_GROUP = "none"


@dataclass(eq=False)
class Annotation:
    """The columns that describe the samples, by sorted id, with NaN where unknown."""

    table: pd.DataFrame
    decimal: str | None
    notices: list[str]

    def __post_init__(self) -> None:
        unknown = self.table.map(lambda cell: not isinstance(cell, str) or cell.lower() in _UNKNOWN)
        self.table = self.table.astype(object).mask(unknown.astype(bool)).sort_index()

    def column(self, wanted: str, flag: str, asker: str | None = None) -> pd.Series:
        """The named column, with one spelling for each value and numbers in plain notation."""
        names = list(self.table.columns)
        found = [n for n in names if n == wanted] or [
            n for n in names if heading_key(n) == heading_key(wanted)
        ]
        if len(found) != 1:
            cause = f"there are {len(found)} columns" if found else "there is no column"
            remedy = f"The columns are {some(names, 30)}." if names else "Give --samples."
            raise InputError(f"{asker or flag}: {cause} named '{wanted}' for the samples. {remedy}")
        cells = self.table[found[0]]
        if flag in ("--time", "--covariates"):
            cells = self._plain_numbers(cells)
        cells, notices = labels.unify_spellings(cells)
        self.notices += notices
        self.table[found[0]] = cells
        return cells

    def _plain_numbers(self, cells: pd.Series) -> pd.Series:
        known = [cell for cell in cells.dropna() if not is_missing(cell)]
        if not known or not all(map(is_number, known)):
            return cells
        notation = find_notation(known, "", self.decimal)
        try:
            numbers = cells.map(notation.parse, na_action="ignore")
        except ValueError as error:
            raise InputError(f"Sample column '{cells.name}': {error}") from None
        return numbers.map(lambda x: repr(x).removesuffix(".0"), na_action="ignore").astype(object)

    def keep(self, wanted: pd.Series, reason: str) -> None:
        if not wanted.any():
            raise InputError(f"No samples are left: all {len(wanted)} are {reason}.")
        if not wanted.all():
            left = wanted.index[~wanted]
            self.notices.append(
                f"Set aside {len(left):,} of {len(wanted):,} samples, {reason}: {some(left)}."
            )
            self.table = self.table[wanted].copy()

    def select(self, conditions: Sequence[str]) -> None:
        """Apply ``--where``: values of one column are alternatives, and all columns must hold."""
        allowed: dict[str, list[str]] = {}
        for condition in conditions:
            name, equals, value = condition.partition("=")
            if not equals:
                raise InputError(f"--where {condition}: write it as COLUMN=VALUE.")
            cells = self.column(name.strip(), "--where")
            allowed.setdefault(cells.name, []).append(labels.find_value(cells, value, "--where"))
        for name, values in sorted(allowed.items()):
            self.keep(self.table[name].isin(values), f"without {name}={' or '.join(values)}")

    def outcome(
        self, options: CohortOptions, *, needed: bool, levels: Sequence[str] | None = None
    ) -> Outcome | None:
        """Set aside the samples whose outcome is unknown. ``levels`` are a signature's classes."""
        if (options.time is None) != (options.event is None):
            raise InputError("--time and --event go together. Give both.")
        label = options.label
        if label is None and options.time is None:
            candidates = labels.label_candidates(self.table, named_columns(options))
            if len(candidates) != 1 and not (needed or options.positive or options.classes):
                return None
            label = labels.choose_label(self.table, named_columns(options))
        named = {"--time": options.time, "--event": options.event, "--label": label}
        columns = {flag: self.column(name, flag) for flag, name in named.items() if name is not None}
        for cells in columns.values():
            self.keep(cells[self.table.index].notna(), f"without a value in '{cells.name}'")
        classes = self._classes(columns["--label"][self.table.index], options, levels) if label else None
        if options.time is None:
            return classes
        time, event = (columns[flag][self.table.index] for flag in ("--time", "--event"))
        survival = make_survival(time, event, options.event_value, classes)
        self.notices.append(describe_survival(survival))
        return survival

    def _classes(self, cells: pd.Series, options: CohortOptions, levels: Sequence[str] | None) -> Classes:
        if options.classes:
            cells = labels.merge_classes(cells, options.classes)
            self.keep(cells.notna(), "in other classes")
            cells = cells.dropna()
        if levels is None:
            classes = labels.make_classes(cells, options.positive)
        else:
            classes = labels.match_classes(cells, options.positive, levels)
        self.notices.append(labels.describe_classes(classes))
        return classes

    def design(self, options: StudyOptions) -> Design:
        by_patient = self.patients(options.group, named_columns(options))
        batch = options.batch and self.column(options.batch, "--batch").name
        covariates = [self._covariate(name, options) for name in dict.fromkeys(options.covariates)]
        if options.event and (event := self.column(options.event, "--event").name) in (
            covariate.column for covariate in covariates
        ):
            raise InputError(f"'{event}' is the outcome, so it cannot also be a covariate.")
        design = Design.from_table(self.table, None, batch, covariates)
        return replace(design, groups=by_patient.groups, group_column=by_patient.group_column)

    def patients(self, group: str | None, taken: Collection[str]) -> Design:
        """A design of patients alone, from ``--group`` or else from a column whose name says so."""
        name = group or self._repeated_patients(taken)
        if not name or (name == NO_GROUP and name not in self.table):
            return Design.plain(len(self.table))
        cells = self.column(name, "--group")
        if not group:  # a sample whose patient is not given stands alone
            cells = cells.where(cells.notna(), "\t" + cells.index.to_series())
        return Design.from_table(cells.to_frame(), str(cells.name))

    def _covariate(self, name: str, options: StudyOptions) -> Covariate:
        """A pandas Categorical, or R factor, stays categorical even when its levels are numbers."""
        cells = self.column(name, "--covariates")
        covariate = Covariate.of(cells)
        self._note_gaps(cells)
        sheet = options.samples if options.samples is not None else getattr(options.expression, "obs", None)
        if isinstance(sheet, pd.DataFrame) and isinstance(sheet.dtypes.get(cells.name), pd.CategoricalDtype):
            return Covariate(column=covariate.column, levels=tuple(sorted(cells.dropna().unique())))
        return covariate

    def stored_design(self, covariates: Sequence[Covariate]) -> Design:
        """The covariates that a signature was trained with, for a new cohort."""
        columns = {}
        for covariate in covariates:
            cells = self.column(covariate.column, "--covariates", "The signature's covariates")
            self._note_gaps(cells)
            spelling = {labels.fold(level): level for level in covariate.levels or ()}
            columns[covariate.column] = cells.map(
                {x: spelling.get(labels.fold(x), x) for x in cells.dropna()}
            )
        return Design.from_table(pd.DataFrame(columns, index=self.table.index), covariates=covariates)

    def _note_gaps(self, covariate: pd.Series) -> None:
        if len(gaps := covariate.index[covariate.isna()]):
            self.notices.append(
                f"Covariate '{covariate.name}' is unknown, and set to its training mean, for {len(gaps):,} of "
                f"{len(covariate):,} samples: {some(gaps)}."
            )

    def _repeated_patients(self, taken: Collection[str]) -> str | None:
        """A patient in both training and test folds would flatter every figure."""
        for name, cells in self.table.items():
            if not PATIENT_HEADING.fullmatch(name) or name in taken or cells.nunique() == cells.count():
                continue
            if cells.nunique() >= MIN_PER_CLASS:
                self.notices.append(
                    f"Column '{name}' shows {cells.nunique()} patients for {cells.count()} samples, so it is "
                    f"used as --group. If the samples are independent, give --group {NO_GROUP}."
                )
                return str(name)
            self.notices.append(
                f"Column '{name}' has too few values ({labels.tally(cells)}) to be used as --group. If they "
                "are patients, the results hold for those patients only."
            )
        return None


def heading_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", caseless(name)) or name


def named_columns(options: CohortOptions) -> list[str]:
    """Every column that the options mention."""
    names = [
        options.label,
        options.time,
        options.event,
        getattr(options, "group", None),
        *(text.partition("=")[0].strip() for text in options.where),
    ]
    if isinstance(options, StudyOptions):
        names += [options.batch, *options.covariates]
    return [name for name in names if name]
