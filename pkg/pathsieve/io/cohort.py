"""A new cohort's raw file, put through the preparation that a signature stores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints, Names
from pathsieve.errors import InputError, some
from pathsieve.io.annotation import Annotation, named_columns
from pathsieve.io.chip import read_chip
from pathsieve.io.load import extra_inputs, logged_features
from pathsieve.io.raw import read_raw
from pathsieve.options.study import CohortOptions
from pathsieve.study.collapse import brightest_probes
from pathsieve.study.design import Design
from pathsieve.study.ids import ABSENT, describe_ids, match_genes
from pathsieve.study.preparation import Preparation
from pathsieve.study.preprocessing import Preprocessing
from pathsieve.study.scale import check_counts, learn_scale, recognise_scale
from pathsieve.study.shift import Shift, lacks_reads, rescale, shifted_covariates
from pathsieve.study.study import Study

MAX_ABSENT_WEIGHT = 0.2
MIN_COHORT = 20
MIN_FEATURES_FOR_SCALE = 500  # fewer do not show what scale they are on


@dataclass(frozen=True, eq=False)
class Cohort:
    """Every sample of the file, with exactly the signature's genes and no outcome yet."""

    study: Study
    distance: Floats  # of each sample from the training data, before any rescaling
    doubtful: Flags  # samples that are unlike the training data, or miss too much of the signature
    absent: tuple[str, ...]

    def with_outcome(self, options: CohortOptions, levels: Sequence[str] | None = None) -> Study:
        """The samples whose outcome is known, with classes coded as ``levels``."""
        annotation = Annotation(self.study.annotation, options.decimal, [])
        outcome = annotation.outcome(options, needed=True, levels=levels)
        known = self.study.take(np.flatnonzero(self.study.annotation.index.isin(annotation.table.index)))
        return replace(known, outcome=outcome, notices=(*known.notices, *annotation.notices))


def with_patients(known: Study, group: str | None, options: CohortOptions) -> Study:
    """Tie a cohort's repeated samples together, so that an interval counts patients."""
    annotation = Annotation(known.annotation.loc[known.samples], options.decimal, [])
    by_patient = annotation.patients(group, named_columns(options))
    design = replace(known.design, groups=by_patient.groups, group_column=by_patient.group_column)
    return replace(known, design=design, notices=(*known.notices, *annotation.notices))


def read_cohort(
    options: CohortOptions,
    preprocessing: Preprocessing,
    *,
    weights: Floats | None = None,
    scaling: str = "stored",
) -> Cohort:
    """``weights`` say how much the model leans on each gene; by default, equally."""
    stored, genes = preprocessing.preparation, preprocessing.genes
    wanted = [*genes, *stored.landmarks.genes]
    raw = read_raw(
        options,
        keep_unlisted=not preprocessing.covariates,
        count_known=lambda ids: len({*wanted, *stored.sources.values()}.intersection(ids)),
        more_columns=[covariate.column for covariate in preprocessing.covariates],
    )
    notices, samples = raw.annotation.notices, raw.annotation.table.index.to_numpy(object)
    design = raw.annotation.stored_design(preprocessing.covariates)
    if scaling == "cohort" and len(samples) < MIN_COHORT:
        raise InputError(
            f"--scaling cohort needs at least {MIN_COHORT} samples to estimate each gene's mean and spread, "
            f"and {raw.name} has {len(samples)}."
        )
    values, features = raw.take_values()
    preparation = _preparation(values, stored, options.scale, scaling, raw.name)
    notices.append(preparation.describe())
    values, features = logged_features(values, features, preparation, notices)
    rows = _locate(wanted, len(genes), values, features, stored, options, notices)
    own, landmarks = np.split(np.where(rows[:, None] == ABSENT, np.nan, values[rows]), [len(genes)])
    shift = Shift.measure(own, landmarks, preprocessing)
    if scaling == "cohort":
        own = rescale(own, preprocessing)
    absent, sparse = _check_absent(own, genes, weights, features, raw.name, notices)
    if sparse.any():
        notices.append(f"Samples that miss over a fifth of the signature's weight: {some(samples[sparse])}.")
    if scaling == "stored" and preparation.scale == "counts" and lacks_reads(landmarks, stored.landmarks):
        raise InputError(
            f"{raw.name} lacks many of the genes that the training file had. Their reads are missing from "
            "each library's size, so all other genes seem too high. Give the counts of all genes or, with at "
            f"least {MIN_COHORT} samples, rescale them with --scaling cohort."
        )
    doubtful = sparse | _check_shift(shift, scaling, samples, raw.name, notices)
    doubtful |= _check_covariates(design, preprocessing, samples, notices)
    order = np.argsort(np.array(genes, dtype=object))
    study = Study(
        values=own[order],
        genes=np.array(genes, dtype=object)[order],
        samples=samples,
        outcome=None,
        design=design,
        preparation=preparation,
        annotation=raw.annotation.table,
        notices=tuple(dict.fromkeys(notices)),
        inputs=raw.inputs | extra_inputs(chip=options.chip),
    )
    return Cohort(study, shift.distance, doubtful, absent)


def _preparation(values: Floats, stored: Preparation, declared: str, scaling: str, name: str) -> Preparation:
    """The stored transformation, unless this file is on another scale or is to be scaled by itself."""
    scale = declared
    if declared == "auto":
        found = recognise_scale(values) if len(values) >= MIN_FEATURES_FOR_SCALE else None
        scale = found or stored.scale
        if scaling == "stored" and (scale == "log") != (stored.scale == "log"):
            raise InputError(
                f"{name} looks like {scale} values, but the signature was trained on a file of "
                f"{stored.scale} values. Give a file of the same kind, or state this file's scale with "
                "--scale."
            )
        scale = stored.scale if scaling == "stored" else scale
    if scale != stored.scale or scaling == "cohort":
        return learn_scale(values, scale, name)
    if scale == "counts":
        check_counts(values, name)
    return stored


def _locate(
    wanted: list[str],
    n_own: int,
    values: Floats,
    features: Names,
    stored: Preparation,
    options: CohortOptions,
    notices: list[str],
) -> Ints:
    """Each gene's row: the probe that stood for it in training, or else whatever bears its name."""
    probes = [stored.sources.get(gene, "") for gene in wanted]
    rows = np.full(len(wanted), ABSENT)
    if stored.sources:
        rows = match_genes(probes, list(features)).positions
    names, named_rows = features, np.arange(len(features))
    if options.chip is not None:
        gene_of = read_chip(options.chip, list(features))
        names, named_rows = brightest_probes(
            values, features, np.asarray(~np.isnan(values).all(axis=1)), gene_of
        )
        for i in np.flatnonzero(rows != ABSENT):  # two platforms may number their probes alike
            if features[rows[i]].isdigit() and gene_of.get(features[rows[i]]) != wanted[i]:
                rows[i] = ABSENT
    if (rows == ABSENT).any():
        by_name = match_genes(wanted, list(names)).positions
        renamed = (rows == ABSENT) & (by_name != ABSENT)
        rows[renamed] = named_rows[by_name[renamed]]
        pairs = [f"{wanted[i]} = {features[rows[i]]}" for i in np.flatnonzero(renamed[:n_own])]
        if pairs := [pair for pair in pairs if len(set(pair.split(" = "))) > 1]:
            notices.append(f"Genes of the signature found under other ids: {some(pairs)}.")
    return rows


def _check_absent(
    own: Floats, genes: Sequence[str], weights: Floats | None, features: Names, name: str, notices: list[str]
) -> tuple[tuple[str, ...], Flags]:
    """The genes that no sample has, and the samples that miss too much."""
    weights = np.ones(len(genes)) if weights is None else weights
    shares, missing = weights / (weights.sum() or 1.0), np.isnan(own)
    lacking = np.asarray(missing.all(axis=1))
    absent = tuple(genes[i] for i in np.argsort(-shares, kind="stable") if lacking[i])
    lost = f"{len(absent)} of the signature's {len(genes)} genes, {shares[lacking].sum():.0%} of its weight"
    if shares[lacking].sum() > MAX_ABSENT_WEIGHT + 1e-9:
        raise InputError(
            f"{name} has no usable values for {lost}: {some(absent, 10)}. It has "
            f"{describe_ids(list(features))}. If those are another kind of id, give --chip. Otherwise train "
            "again with --restrict-to this file, which uses only genes that it measures."
        )
    if absent:
        notices.append(f"Absent, and set to their training mean: {lost} ({some(absent, 50)}).")
    return absent, shares @ missing > MAX_ABSENT_WEIGHT + 1e-9


def _check_covariates(
    design: Design, preprocessing: Preprocessing, samples: Names, notices: list[str]
) -> Flags:
    unlike = np.zeros(len(samples), dtype=bool)
    for name, shift in shifted_covariates(design.covariate_values, preprocessing).items():
        if shift.whole_cohort:
            centre = dict(zip(preprocessing.features, preprocessing.centre, strict=True))[name]
            raise InputError(
                f"Covariate '{name}' typically lies {np.nanmedian(shift.distance):.1f} standard deviations "
                f"from its training mean of {centre:.4g}. Give it in the same units; if it is, the signature "
                "was not trained on such patients."
            )
        if shift.unlike.any():
            notices.append(
                f"Samples whose '{name}' is unlike any in training: {some(samples[shift.unlike])}."
            )
        unlike |= shift.unlike
    return unlike


def _check_shift(shift: Shift, scaling: str, samples: Names, name: str, notices: list[str]) -> Flags:
    if scaling == "cohort":
        notices.append("Each gene was rescaled to its training mean and spread, using this cohort's samples.")
        return np.zeros(len(samples), dtype=bool)
    if shift.whole_cohort:
        raise InputError(
            f"{name} is not on the scale of the training data: its samples typically lie "
            f"{np.median(shift.distance):.1f} standard deviations from the training mean, where about 1 is "
            "expected, so predictions would be meaningless. Give a file that was measured and normalised "
            f"as the training data were or, with at least {MIN_COHORT} samples, rescale it with --scaling "
            "cohort."
        )
    if shift.unlike.any():
        notices.append(f"Samples that are unlike the training data: {some(samples[shift.unlike], 20)}.")
    return shift.unlike
