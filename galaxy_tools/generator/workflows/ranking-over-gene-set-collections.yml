label: Rank pathways in each of several gene-set files
doc: >-
  Runs one ranking for each file in a collection, such as Hallmark, KEGG and Reactome, as separate jobs. False
  discovery rates hold within each file. The best of several signatures is a little optimistic, so validate the one
  that you choose.
release: "0.3"
inputs:
  Expression matrix: {type: data, doc: "Genes by samples."}
  Sample sheet: {type: data, doc: "The samples' ids and classes, as a table or a CLS file."}
  Gene-set files: {type: collection, collection_type: list, doc: "A list of GMT files, which Create makes."}
  Class column: {type: text, optional: true, doc: "The heading of the column that holds the classes."}
  Positive class: {type: text, optional: true, doc: "The class that a high score should mean."}
steps:
  Rank pathways:
    doc: Runs once for each file.
    tool_id: pathsieve_pathways
    state: {study|source: named}
    in:
      expression: Expression matrix
      study|samples: Sample sheet
      study|outcome|label: Class column
      study|outcome|positive: Positive class
      gene_sets_from|gene_sets: Gene-set files
outputs:
  Verdicts: {outputSource: Rank pathways/verdict_out}
  Reports: {outputSource: Rank pathways/report_out}
  Pathway rankings: {outputSource: Rank pathways/pathways_out}
  Signatures: {outputSource: Rank pathways/signature_out}
