"""The methods paragraph of `pathways`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pathsieve.report import signature
from pathsieve.report.signature import METRIC_NAMES
from pathsieve.report.theme import counted

if TYPE_CHECKING:
    from pathsieve.result import Result

MODELS = {
    "l1-path": "an L1-penalised support vector machine (SVM), averaged along its penalty path",
    "gsvm-scad": "a SCAD-penalised SVM tuned by GACV (Chan 2016)",
    "wgsvm-scad": "a SCAD-penalised SVM on genes weighted by their t statistics, tuned by GACV (Chan 2016)",
    "gsvm-scad-bgacv": "a SCAD-penalised SVM tuned by BGACV (Misman 2011)",
    "wssvm": "an L1-penalised SVM with Wilcoxon penalty weights, tuned by cross-validation (Kahya 2017)",
    "l1-svm": "an L1-penalised SVM, tuned for that set",
    "svm-scad": "a SCAD-penalised SVM with one penalty for all sets, chosen by mean GACV",
    "elastic-scad": "an SVM with SCAD and ridge penalties",
    "cox-path": "a sparse Cox model, averaged along its penalty path",
}
BACKGROUND = (
    "Each joins the evidence of the held-out score with that of the set's correlations with the outcome, after "
    "whitening the samples by their covariance over all genes. "
)
REFERENCES = {
    "Benjamini": "Benjamini Y, Hochberg Y (1995) Journal of the Royal Statistical Society B 57:289.",
    "Chan 2016": "Chan WH et al. (2016) Computers in Biology and Medicine 77:102.",
    "Goeman": "Goeman JJ et al. (2004) Bioinformatics 20:93.",
    "Kahya": "Kahya MA et al. (2017) American Journal of Computational and Applied Mathematics 7:87.",
    "Misman": "Misman MF et al. (2011) Bioinformation 7:169.",
    "Newcombe": signature.REFERENCE,
}


def methods_of(result: Result) -> tuple[list[str], list[str]]:
    """The paragraphs, and the references that they cite."""
    summary, settings = result.summary, result.summary["settings"]
    tested = summary["pathways"]["tested"]
    learned = (
        "Genes, weights and penalties were chosen on all samples, and only coefficients were refitted in each fold."
        if settings["protocol"] == "as-published"
        else "Scaling, imputation, gene selection and tuning were repeated inside every training fold."
    )
    ranking = (
        f"We analysed {summary['genes']:,} genes in {summary['samples']:,} samples with pathsieve "
        f"{summary['version']} (seed {summary['seed']}). "
        f"To each of {counted(tested, 'gene set')} "
        f"with {settings['min_size']} to {settings['max_size']} measured genes we fitted {MODELS[settings['method']]}. "
        f"Sets were ranked by held-out {METRIC_NAMES[summary['pathways']['ranked_by']]} over "
        f"{counted(settings['repeats'], 'repeat')} of stratified {settings['folds']}-fold cross-validation. {learned}"
    )
    if settings.get("batch") or settings.get("covariates"):
        ranking += " Batches and covariates entered each model unpenalised."
    if settings["permutations"]:
        ranking += (
            f" P-values come from rerunning the procedure on {counted(settings['permutations'], 'permutation')} of "
            f"the outcome ({counted(settings['shuffled_repeats'], 'repeat')} each), "
            "pooled over sets of similar size. "
            + (BACKGROUND if summary["pathways"].get("allows_for_background") else "")
            + "False discovery rates follow Benjamini and Hochberg "
            f"(1995). Association was tested by a global test (after Goeman 2004) with up to "
            f"{settings['association_permutations']:,} permutations."
        )
    paragraphs = [
        ranking,
        f"The signature averages the models of the best {min(settings['signature_pathways'], tested)} sets, weighted "
        f"by their scores, and keeps at most {settings['signature_genes']} genes for each comparison. "
        + signature.signature_methods(result),
    ]
    return paragraphs, [text for key, text in REFERENCES.items() if key in " ".join(paragraphs)]
