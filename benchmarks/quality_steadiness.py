"""For each real task, how far two seeds agree on the ranking and the genes."""

import pandas as pd

import pathsieve
from cohorts import CHOSEN_ON, TASKS, WIKIPATHWAYS, arguments, load_task


def overlap(first, second):
    return len(set(first) & set(second)) / len(set(first) | set(second))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--tasks", nargs="+", default=list(TASKS))
    parser.add_argument("--method", default="l1-path")
    options = parser.parse_args()
    rows = {}
    for task in options.tasks:
        study = load_task(options.data, task)
        settings = {
            "gene_sets": options.data / WIKIPATHWAYS,
            "method": options.method,
            "threads": options.threads,
        }
        first, second = (pathsieve.rank_pathways(study, seed=x, permutations=0, **settings) for x in (1, 2))
        auc = [result.pathways.set_index("pathway")["auc"] for result in (first, second)]
        rows["chosen on" if task in CHOSEN_ON else "confirmed on", task] = {
            "samples": len(study.samples),
            "rank correlation": auc[0].corr(auc[1], method="spearman"),
            "top 20 genes": overlap(first.genes["gene"][:20], second.genes["gene"][:20]),
            "signature genes": overlap(first.signature.genes, second.signature.genes),
        }
    table = pd.DataFrame(rows).T.astype(float)
    print(table.round(3).to_string(), table.groupby(level=0).mean().round(3).to_string(), sep="\n")


if __name__ == "__main__":
    main()
