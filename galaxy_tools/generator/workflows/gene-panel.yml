label: Find a gene panel
doc: >-
  Checks the quality of a study, and finds a handful of genes that separate its two or more classes, with the
  performance to expect in new patients.
release: "0.3"
inputs:
  Expression matrix: {type: data, doc: "Genes by samples."}
  Sample sheet: {type: data, doc: "The samples' ids and classes, as a table or a CLS file."}
  Class column: {type: text, optional: true, doc: "The heading of the column that holds the classes."}
  Genes to search: {type: int, default: 300, doc: "How many genes enter the search, by Kruskal-Wallis test."}
steps:
  Check quality:
    doc: Shows outlying and near-duplicate samples.
    tool_id: pathsieve_prepare
    state: {study|source: named}
    in:
      expression: Expression matrix
      study|samples: Sample sheet
      study|outcome|label: Class column
  Find genes:
    doc: Searches the original matrix, so that the signature takes new samples in the same units.
    tool_id: pathsieve_genes
    state: {study|source: named}
    in:
      expression: Expression matrix
      study|samples: Sample sheet
      study|label: Class column
      advanced|preselect: Genes to search
outputs:
  Quality verdict: {outputSource: Check quality/verdict_out}
  Quality report: {outputSource: Check quality/report_out}
  Panel verdict: {outputSource: Find genes/verdict_out}
  Panel report: {outputSource: Find genes/report_out}
  Gene ranking: {outputSource: Find genes/genes_out}
  Signature: {outputSource: Find genes/signature_out}
