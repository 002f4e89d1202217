"""Reading what users have: matrices, sample sheets, gene sets and lists, in any of their usual formats."""

from pathsieve.io.cohort import Cohort, read_cohort, with_patients
from pathsieve.io.gene_lists import read_gene_list
from pathsieve.io.gene_sets import load_gene_sets, read_gene_sets
from pathsieve.io.load import load_study
from pathsieve.io.provenance import describe_input
from pathsieve.io.table import read_table
from pathsieve.study.ids import ABSENT, GeneMatch, current_symbols, match_genes

__all__ = [
    "ABSENT",
    "Cohort",
    "GeneMatch",
    "current_symbols",
    "describe_input",
    "load_gene_sets",
    "load_study",
    "match_genes",
    "read_cohort",
    "read_gene_list",
    "read_gene_sets",
    "read_table",
    "with_patients",
]
