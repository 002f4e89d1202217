label: Find a prognostic signature and validate it
doc: >-
  Searches for a short list of genes that predicts the time to an event, and tests its risk groups on a cohort that
  it has never seen.
release: "0.3"
inputs:
  Expression matrix: {type: data, doc: "Genes by samples, of the discovery cohort."}
  Sample sheet: {type: data, doc: "One row for each sample of the discovery cohort: its id, time and event."}
  Validation expression matrix: {type: data, doc: "The second cohort, from the same platform and processing."}
  Validation sample sheet: {type: data, doc: "One row for each sample of the second cohort, with the same headings."}
  Time column: {type: text, doc: "The heading of the column that holds the follow-up time."}
  Event column: {type: text, doc: "The heading of the column that says whether the event was observed."}
  Value that marks an event: {type: text, optional: true, doc: "Only if that column is not 1/0, yes/no or dead/alive."}
  Permutations: {type: int, optional: true, doc: "Reruns on shuffled outcomes. Leave empty for the default."}
steps:
  Search:
    doc: Finds the signature and cross-validates the search.
    tool_id: pathsieve_survival
    state: {study|source: named}
    in:
      expression: Expression matrix
      study|samples: Sample sheet
      study|time: Time column
      study|event: Event column
      study|event_value: Value that marks an event
      advanced|permutations: Permutations
  Validate:
    doc: Scores the signature on the second cohort.
    tool_id: pathsieve_predict
    state: {study|source: named, study|outcome|kind: survival}
    in:
      signature: Search/signature_out
      expression: Validation expression matrix
      study|samples: Validation sample sheet
      study|outcome|time: Time column
      study|outcome|event: Event column
      study|outcome|event_value: Value that marks an event
outputs:
  Discovery verdict: {outputSource: Search/verdict_out}
  Discovery report: {outputSource: Search/report_out}
  Gene ranking: {outputSource: Search/genes_out}
  Signature: {outputSource: Search/signature_out}
  Validation verdict: {outputSource: Validate/verdict_out}
  Validation report: {outputSource: Validate/report_out}
  Validation figures: {outputSource: Validate/figures_out}
  Risk groups: {outputSource: Validate/predictions_out}
