name: pathsieve
owner: pathsieve
description: Which pathways and genes separate your groups, and will that hold in new patients?
long_description: |
  Ranks pathways, finds gene panels and prognostic signatures in expression data, estimates their
  performance by nested cross-validation, and applies them to new cohorts.
categories:
  - Transcriptomics
  - Statistics
type: unrestricted
exclude:
  - __pycache__
auto_tool_repositories:
  name_template: "{{ tool_id }}"
  description_template: "{{ tool_name }}, from the pathsieve suite"
suite:
  name: suite_pathsieve
  description: Pathway ranking, gene panels and prognostic signatures, with honest validation
