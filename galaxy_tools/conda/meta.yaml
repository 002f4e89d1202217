# Written by `python -m galaxy_tools.generator`.
package:
  name: pathsieve
  version: 0.2.1
source:
  git_url: ../..
build:
  number: 0
  noarch: python
  script: python -m pip install . --no-deps --no-build-isolation
  entry_points:
  - pathsieve = pathsieve.cli:main
  run_exports:
  - pathsieve ==0.2.1
requirements:
  host:
  - python >=3.11
  - pip
  - hatchling >=1.27
  run:
  - python >=3.11
  - click >=8.2
  - filelock >=4
  - jinja2 >=3.1
  - joblib >=1.4
  - matplotlib-base >=3.9
  - networkx >=3.3
  - numba >=0.68
  - numpy >=2.0.1
  - openpyxl >=3.1
  - pandas >=2.2
  - platformdirs >=4.2
  - psutil >=6.0
  - pyarrow >=17
  - pydantic >=2.9
  - rich >=13.9
  - scikit-learn >=1.6
  - scipy >=1.14
  - statsmodels >=0.14.4
  - threadpoolctl >=3.5
  - anndata >=0.11
  - imbalanced-learn >=0.13
test:
  imports:
  - pathsieve.api
  requires:
  - pip
  commands:
  - pip check
  - pathsieve simulate --n-genes 200 --n-sets 10 --effect 2 --out made
  - pathsieve pathways --expression made/expression.tsv --samples made/samples.tsv --gene-sets made/gene_sets.gmt --permutations
    0 --repeats 1 --out found
  - grep -E 'AUC[[:space:]]+(0[.]9|1[.]0)' found/verdict.txt
about:
  license: MIT
  license_file: LICENSE
  summary: Which pathways and genes separate your groups, and will that hold in new patients?
