"""The conda recipe, from pyproject.toml."""

import re
import tomllib
from pathlib import Path

import yaml

from pathsieve.version import __version__

CONDA_NAMES = {"matplotlib": "matplotlib-base"}
EXTRAS = ("anndata", "smote")  # what the forms offer, R apart
TEST_COMMANDS = [
    "pip check",
    "pathsieve simulate --n-genes 200 --n-sets 10 --effect 2 --out made",
    "pathsieve pathways --expression made/expression.tsv --samples made/samples.tsv --gene-sets made/gene_sets.gmt"
    " --permutations 0 --repeats 1 --out found",
    "grep -E 'AUC[[:space:]]+(0[.]9|1[.]0)' found/verdict.txt",
]


def recipe(pyproject: Path) -> str:
    settings = tomllib.loads(pyproject.read_text(encoding="utf-8"))
    project = settings["project"]
    python = f"python {project['requires-python']}"
    extras = [item for extra in EXTRAS for item in project["optional-dependencies"][extra]]
    meta = {
        "package": {"name": project["name"], "version": __version__},
        "source": {"git_url": "../.."},  # a path would copy .venv and build too
        "build": {
            "number": 0,
            "noarch": "python",
            "script": "python -m pip install . --no-deps --no-build-isolation",
            "entry_points": [f"{name} = {target}" for name, target in project["scripts"].items()],
            "run_exports": [f"{project['name']} =={__version__}"],
        },
        "requirements": {
            "host": [python, "pip", *map(_for_conda, settings["build-system"]["requires"])],
            "run": [python, *map(_for_conda, [*project["dependencies"], *extras])],
        },
        "test": {"imports": ["pathsieve.api"], "requires": ["pip"], "commands": TEST_COMMANDS},
        "about": {
            "license": project["license"],
            "license_file": "LICENSE",
            "summary": project["description"],
        },
    }
    return "# Written by `python -m galaxy_tools.generator`.\n" + yaml.safe_dump(
        meta, sort_keys=False, width=120
    )


def _for_conda(requirement: str) -> str:
    name, bounds = re.fullmatch(r"([\w.-]+)(.*)", requirement).groups()
    return f"{CONDA_NAMES.get(name, name)} {bounds}".strip()
