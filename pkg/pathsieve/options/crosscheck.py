"""Options of `crosscheck`."""

from pathsieve.options.base import GeneSetOptions, RunOptions, option

# The contenders, as the tables name them.
R, EXACT, LQA, ONE_ULP, REVERSED = "R", "exact", "lqa", "R, one ulp", "R, rows reversed"


class CrosscheckOptions(GeneSetOptions, RunOptions):
    pathways: int = option(
        8, "How many gene sets to fit, drawn at random. R takes seconds for each.", minimum=1, maximum=1000
    )
    ridge: float = option(
        0.01,
        "Elastic SCAD's ridge penalty, which penalizedSVM calls lambda2.",
        minimum=1e-4,
        maximum=10,
        advanced=True,
    )
