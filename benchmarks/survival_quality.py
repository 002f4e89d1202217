"""The prognostic signature's C-index against Coxnet and random genes, on shared folds and in a second cohort.

Needs scikit-survival, which is not a dependency of pathsieve.
"""

import warnings
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sksurv.linear_model import CoxnetSurvivalAnalysis
from sksurv.util import Surv

import pathsieve
from cohorts import arguments
from pathsieve.evaluation.assessment import outer_folds
from pathsieve.evaluation.concordance import concordance
from pathsieve.evaluation.cross_validation import cross_validate, splits
from pathsieve.evaluation.paired_tests import mean_estimate
from pathsieve.methods.genetic import Discovery, fit_gene_list, fit_genetic
from pathsieve.methods.genetic_space import Panel, evidence
from pathsieve.options.survival import SurvivalOptions
from pathsieve.signature import Decision, Linear, Signature
from pathsieve.study import Preprocessing
from pathsieve.tasks import running

COHORTS = {  # time, event and, for the methods that need classes, a horizon
    "vantveer": ("time_years", "event", 5),
    "beer_lung": ("os_months", "os_event", 36),
    "vandevijver": ("time_years", "event", 5),
    "scanb": ("overall_survival_days", "overall_survival_event", 1826),
    "chiaretti_all": ("rfs_days", "relapse", 365),
    "gse7390": ("dm_days", "dm_event", 1826),
    "GSE19161": ("survival in months", "event indicator", 36),
}
FOLDS, RANDOM_LISTS, BOOTSTRAPS = 5, 20, 2000


def load(folder, time, event, **options):
    files = [folder / "expression.tsv.gz", folder / "samples.tsv"]
    if folder.name.startswith("GSE"):
        files = [folder.parent / "formats" / f"{folder.name}_series_matrix.txt.gz"]
    return pathsieve.load_study(*files, time=time, event=event, **options)


def c_indices(scores, outcome):
    """For each column of samples × models."""
    return concordance(scores.T[:, None], outcome, np.zeros((1, len(scores)), np.int64))


def coxnet(study, seed, l1_ratio):
    """Its penalty is the best of 20 by inner five-fold C-index."""
    outcome = study.survival
    x, y = (
        Preprocessing.fit(study, np.arange(len(study.genes))).transform(study),
        Surv.from_arrays(outcome.event, outcome.time),
    )
    whole = CoxnetSurvivalAnalysis(l1_ratio=l1_ratio, n_alphas=20, alpha_min_ratio=0.15).fit(x, y)
    inner = np.zeros(len(whole.alphas_))
    for train, test in StratifiedKFold(5, shuffle=True, random_state=seed).split(x, outcome.event):
        path = CoxnetSurvivalAnalysis(l1_ratio=l1_ratio, alphas=whole.alphas_).fit(x[train], y[train]).coef_
        inner[: path.shape[1]] += c_indices(x[test] @ path, outcome.take(test))
    coefficients = whole.coef_[:, 1 + inner[1:].argmax()]  # the first model is empty
    genes = np.flatnonzero(coefficients)
    model = Linear(coefficients=[coefficients[genes].tolist()], intercepts=[0.0])
    return Signature(
        method="coxnet",
        outcome=Decision.of(outcome),
        preprocessing=Preprocessing.fit(study, genes),
        model=model,
    )


def random_genes(study, seed):
    rng = np.random.default_rng(seed)
    lists = [rng.choice(study.genes, SurvivalOptions().max_genes, replace=False) for _ in range(RANDOM_LISTS)]
    return [fit_gene_list(study, seed, genes=genes) for genes in lists]


def quick_methods(horizon, study, seed):
    options = SurvivalOptions()
    discovery = Discovery.of(study, seed, options)
    consensus = discovery.recipe("consensus")
    unsearched = consensus._replace(panels=(Panel(tuple(discovery.pool[: len(consensus.genes)])),))
    z = evidence(study, np.arange(len(study.genes)), options)[0]
    strongest = study.genes[np.argsort(-np.abs(z))[: options.max_genes]]
    return {
        "default": [discovery.fit(consensus)],
        "default, --horizon": [fit_genetic(study, seed, options=SurvivalOptions(horizon=horizon))],
        "default, no search": [discovery.fit(unsearched)],
        "strongest single genes": [fit_gene_list(study, seed, genes=strongest)],
        "Coxnet, l1_ratio 0.5": [coxnet(study, seed, 0.5)],
        "Coxnet, lasso": [coxnet(study, seed, 1.0)],
        "random genes": random_genes(study, seed),
    }


def paper_methods(runs, horizon, study, seed):
    options = SurvivalOptions(preset="paper", horizon=horizon, runs=runs)
    found = {"default": [fit_genetic(study, seed, options=SurvivalOptions())]}
    discovery = Discovery.of(study, seed, options)
    for recipe in discovery.recipes():
        found.setdefault(f"paper: {recipe.name}", []).append(discovery.fit(recipe))
    return found


@dataclass
class Contest:
    """Every method's signatures on one training set, scored as the columns of one predictor."""

    signatures: dict

    @classmethod
    def fit(cls, methods, study, seed):
        return cls(methods(study, seed))

    def each(self):
        return [(name, signature) for name, listed in self.signatures.items() for signature in listed]

    def scores(self, study):
        return np.hstack([signature.scores(study) for _, signature in self.each()])

    def by_method(self, values):
        return pd.Series(values, [name for name, _ in self.each()]).groupby(level=0, sort=False).mean()

    def sizes(self):
        return self.by_method([len(signature.genes) for _, signature in self.each()])


def within_cohort(study, methods, repeats):
    """Means over folds; intervals by the corrected resampled t-test."""
    folds = outer_folds(study, FOLDS, repeats, seed=1)[0]
    validation = cross_validate(partial(Contest.fit, methods), study, folds, seed=1)
    rows = []
    for contest, (repeat, fold) in zip(validation.fitted, splits(folds), strict=True):
        held_out = np.flatnonzero(folds[repeat] == fold)
        rows.append(
            contest.by_method(c_indices(validation.scores[repeat, held_out], study.survival.take(held_out)))
        )
    c = pd.DataFrame(rows)
    gaps = {name: mean_estimate((c["default"] - c[name]).to_numpy(), 1 / (FOLDS - 1))[:3] for name in c}
    sizes = pd.DataFrame([contest.sizes() for contest in validation.fitted]).mean()
    return summary(c.mean(), sizes, pd.DataFrame(gaps).T)


def across_cohorts(data, methods):
    """Trained on VDX, applied once to NKI; intervals by a paired bootstrap of NKI's patients."""
    vdx, nki = data / "breast_vdx_nki/vdx", data / "breast_vdx_nki/nki"
    outcome = {"time": "dmfs_days", "event": "dmfs_event"}
    study = load(vdx, **outcome, chip=vdx / "features.tsv.gz", restrict_to=nki / "features.tsv.gz")
    new = load(nki, **outcome, chip=nki / "features.tsv.gz")
    contest = Contest.fit(methods, study, 1)
    settings = {"chip": nki / "features.tsv.gz", "scaling": "cohort"}
    tables = [signature.predict(nki / "expression.tsv.gz", **settings) for _, signature in contest.each()]
    scores = np.column_stack([table.set_index("sample").loc[new.samples, "score"] for table in tables])
    draws = np.random.default_rng(1).integers(len(scores), size=(BOOTSTRAPS, len(scores)))
    resampled = pd.DataFrame(
        [contest.by_method(c_indices(scores[rows], new.survival.take(rows))) for rows in draws]
    )
    c = contest.by_method(c_indices(scores, new.survival))
    limits = resampled.rsub(resampled["default"], axis=0).quantile([0.025, 0.975]).T
    return summary(c, contest.sizes(), pd.concat([c["default"] - c, limits], axis=1))


def summary(c, sizes, gaps):
    gaps = gaps.set_axis(["default less this", "lower", "upper"], axis=1)
    return pd.DataFrame({"c_index": c, "genes": sizes.round()}).join(gaps).round(3).to_string()


def main():
    parser = arguments(__doc__)
    parser.add_argument("--cohorts", nargs="+", default=[*COHORTS, "vdx-nki"], choices=[*COHORTS, "vdx-nki"])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--paper-runs", type=int, help="compare the paper's search instead, with this many runs"
    )
    options = parser.parse_args()
    methods = partial(paper_methods, options.paper_runs) if options.paper_runs else quick_methods
    warnings.simplefilter("ignore", UserWarning)
    for name in options.cohorts:
        with running(options.threads):
            if name == "vdx-nki":
                table = across_cohorts(options.data, partial(methods, 1826))
            else:
                time, event, horizon = COHORTS[name]
                table = within_cohort(
                    load(options.data / name, time, event), partial(methods, horizon), options.repeats
                )
        print(f"\n{name}\n{table}", flush=True)


if __name__ == "__main__":
    main()
