label: Discover pathways, validate them in a second cohort and annotate their genes
doc: >-
  Ranks pathways by how well they separate your classes, builds a signature from the leading ones, tests it on a
  cohort that it has never seen, and looks up its genes.
release: "0.3"
inputs:
  Expression matrix: {type: data, doc: "Genes by samples, of the discovery cohort."}
  Sample sheet: {type: data, doc: "The discovery cohort's ids and classes, as a table or a CLS file."}
  Validation expression matrix: {type: data, doc: "The second cohort, from the same platform and processing."}
  Validation sample sheet: {type: data, doc: "The second cohort's ids and classes, under the same heading."}
  Gene sets: {type: data, doc: "A GMT file, as MSigDB and Reactome give them."}
  Known genes: {type: data, optional: true, doc: "Genes already linked to the disease, one on each line."}
  Interactions: {type: data, optional: true, doc: "Pairs of interacting genes, such as a BioGRID download."}
  Class column: {type: text, optional: true, doc: "The heading of the column that holds the classes."}
  Positive class: {type: text, optional: true, doc: "The class that a high score should mean."}
steps:
  Rank pathways:
    doc: Ranks the gene sets and builds the signature.
    tool_id: pathsieve_pathways
    state: {study|source: named}
    in:
      expression: Expression matrix
      study|samples: Sample sheet
      study|outcome|label: Class column
      study|outcome|positive: Positive class
      gene_sets_from|gene_sets: Gene sets
  Validate:
    doc: Scores the signature on the second cohort.
    tool_id: pathsieve_predict
    state: {study|source: named}
    in:
      signature: Rank pathways/signature_out
      expression: Validation expression matrix
      study|samples: Validation sample sheet
      study|outcome|label: Class column
  Annotate:
    doc: Looks up the signature's genes in the gene sets and, if given, in known genes and a network.
    tool_id: pathsieve_annotate
    state: {gene_sets_from|source: history}
    in:
      genes: Rank pathways/signature_out
      gene_sets_from|gene_sets: Gene sets
      measured|background: Expression matrix
      known_genes: Known genes
      interactions|network: Interactions
outputs:
  Discovery verdict: {outputSource: Rank pathways/verdict_out}
  Discovery report: {outputSource: Rank pathways/report_out}
  Pathway ranking: {outputSource: Rank pathways/pathways_out}
  Signature: {outputSource: Rank pathways/signature_out}
  Validation verdict: {outputSource: Validate/verdict_out}
  Validation report: {outputSource: Validate/report_out}
  Validation predictions: {outputSource: Validate/predictions_out}
  Annotated genes: {outputSource: Annotate/genes_out}
  Annotation report: {outputSource: Annotate/report_out}
