"""What the forms say where an option's declaration does not suit them."""

from pathsieve.options import Declaration

# By option, or by "command.option". Any other label is the option's name.
LABELS = {
    "expression": "Expression matrix",
    "samples": "Sample sheet",
    "label": "Class column",
    "positive": "Positive class",
    "time": "Follow-up time column",
    "event": "Event column",
    "event_value": "Value that marks an event",
    "group": "Patient column",
    "batch": "Batch column",
    "covariates": "Covariate columns",
    "clinical": "Columns for the clinical table",
    "classes": "Keep or merge classes",
    "where": "Sample filter",
    "chip": "Map to gene symbols",
    "decimal": "Decimal mark",
    "restrict_to": "Restrict to the genes of",
    "min_size": "Smallest gene set",
    "max_size": "Largest gene set",
    "min_genes": "Minimum number of genes",
    "max_genes": "Maximum number of genes",
    "top": "Leading pathways to show",
    "compare.top": "Leading pathways to average",
    "signature_genes": "Maximum number of genes in the signature",
    "signature_pathways": "Pathways behind the signature",
    "test_where": "Sample filter",
    "genes": "Gene list",
    "preselect": "Preselected genes",
    "beam": "Search breadth",
    "test_expression": "Expression matrix",
    "test_samples": "Sample sheet",
    "test_chip": "Map to gene symbols",
    "background": "Measured genes",
    "min_score": "Minimum STRING score",
    "annotate.top": "Leading genes to use",
    "candidates": "Candidate genes",
    "smote": "Oversample with SMOTE",
    "backward": "Shorten the list",
    "similar_case_mix": "The mix of classes is like the training cohort's",
    "hold_out": "Share to hold out",
    "n_samples": "Number of samples",
    "n_genes": "Number of genes",
    "n_sets": "Number of gene sets",
    "n_classes": "Number of classes",
    "planted": "Planted pathways",
    "effect": "Effect size",
    "paired": "Paired samples",
    "set_size": "Size of each gene set",
    "horizon": "Time that divides poor from good outcomes",
    "preset": "Kind of search",
    "scaling": "Scaling of the new cohort",
    "seed": "Random seed",
    "ridge": "Ridge penalty",
    "network": "Interactions",
    "network_names": "STRING protein names",
    "weight": "Weight of the class",
    "compare_weights": "Other weights to compare",
    "survival.test": "Test samples",
    "survival.pool": "Genes to search",
    "crosscheck.pathways": "Gene sets to fit",
}

FILTER_HELP = "A heading of the sample sheet and the value to keep, such as tissue=tumour."
# Replaces the declared help.
HELP = {
    "expression": "Genes by samples: a table, Excel workbook, GCT, RES, GEO series matrix or h5ad.",
    "samples": "One row for each sample. One column holds the ids that the expression matrix uses.",
    "label": "The groups to tell apart. May be left empty if only one column could hold them.",
    "positive": "Type it as it stands in the class column, such as BCR/ABL. A high score will mean this "
    "class. If empty, the report says which was taken.",
    "event": "Whether the event, such as relapse or death, was observed.",
    "event_value": "Needed only if the column is not plainly 1/0, yes/no or dead/alive.",
    "time": "Time to the event, or to the end of follow-up, in any one unit.",
    "group": "If some patients gave several samples. A column named 'patient' is used without asking.",
    "pathways.top": "How many are drawn with their genes, and averaged, in the report. All are ranked.",
    "signature_genes": "With more than two classes, this many for each.",
    "chip": "A table of probes or other ids and their gene symbols, such as a GSEA chip file.",
    "gene_sets": "A GMT or GMX file, or a table of two columns: set and gene.",
    "signature": "The 'signature' dataset that another pathsieve tool made.",
    "where": FILTER_HELP,
    "test_where": FILTER_HELP,
    "similar_case_mix": "If so, classes and probabilities can be given; otherwise only scores.",
    "annotate.genes": "A list, a table with a gene column, or a signature.",
    "annotate.top": "If empty: the whole list.",
    "evaluate.genes": "A list, a table with a gene column, or a signature. It must come from other samples.",
    "background": "Your expression matrix, or a list of its genes. Over-representation is judged against these.",
    "survival.label": "Optional: a good and a poor outcome, if you have such classes beside the times.",
    "predict.label": "The true classes, against which the predictions are scored.",
    "predict.positive": "Only if this cohort has another word for the signature's positive class.",
    "prepare.positive": "Not needed here: leave it empty.",
    "survival.positive": "The class of the poor outcome, typed as it stands in the class column.",
    "survival.horizon": "Optional, in the unit of the follow-up times. An event by this time is a poor outcome; "
    "follow-up beyond it, a good one.",
    "survival.test": "A heading and a value, such as cohort=test. These samples are set aside, and every model is "
    "scored on them once.",
    "prepare.label": "Optional: colours the samples in the report.",
}

# Inputs that pathsieve can supply itself: the option's value for that, and its description.
BUNDLED = {
    "gene_sets": ("go-bp", "Built in: human Gene Ontology biological processes"),
    "chip": ("human", "Built in: human Ensembl and Entrez ids"),
}


def label_of(command: str, name: str) -> str:
    return LABELS.get(f"{command}.{name}") or LABELS.get(name) or name.replace("_", " ").capitalize()


def help_of(command: str, option: Declaration) -> str:
    declared = option.help if option.default else option.help.replace("Default", "If empty")
    declared = declared.replace("; paper", "; for the paper's search")
    return HELP.get(f"{command}.{option.name}") or HELP.get(option.name) or declared
