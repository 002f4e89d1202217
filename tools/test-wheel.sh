#!/usr/bin/env bash
# Build the wheel, install it outside the checkout with only its declared dependencies, and run the demo.
# It uses the newest Python that pyproject.toml names, if conda can fetch that, and otherwise that of .venv.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$root/.venv/bin/python" -m build --outdir "$work/dist" "$root" >"$work/build.log" 2>&1 ||
  { cat "$work/build.log"; exit 1; }

newest=$(grep -o 'Python :: 3\.[0-9]*' "$root/pyproject.toml" | tail -n 1 | cut -d ' ' -f 3)
conda=$(command -v micromamba || command -v mamba || command -v conda || echo false)
python=$work/newest/bin/python
if ! "$conda" create --yes --quiet --prefix "$work/newest" --override-channels --channel conda-forge "python=$newest"; then
  echo "Python $newest is not tested: fetching it needs micromamba, mamba or conda." >&2
  python=$root/.venv/bin/python
fi
"$python" -m venv "$work/venv"
cd "$work"
venv/bin/python -m pip install --quiet --no-compile dist/*.whl
PATHSIEVE_CACHE=$work/cache venv/bin/pathsieve demo --out demo
test -s demo/report.html
head -n 6 demo/genes.tsv | cut -f 1 | grep -qx ABL1
echo "The wheel installs under $(venv/bin/python --version), and its demo finds ABL1."
