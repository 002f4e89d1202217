"""What a command returns, and its folder on disk."""

from pathsieve.result.folder import check_destination
from pathsieve.result.result import MEASURED_GENES, Result, load_result, measured_genes_file

__all__ = ["MEASURED_GENES", "Result", "check_destination", "load_result", "measured_genes_file"]
