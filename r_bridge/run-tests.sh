#!/usr/bin/env bash
# Test both directions: Python calling R (tests/reference), and the R package (R CMD check runs its
# testthat suite, examples and vignette). Needs the .venv that `make setup` leaves.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
python=$root/.venv/bin/python
packages=(reticulate testthat knitr rmarkdown survival e1071 pamr randomForest)

is_ready() {
  PATH="$PATH:$(dirname "$1")" "$1" -e 'stopifnot(basename(find.package(commandArgs(TRUE))) > "", rmarkdown::pandoc_available())' \
    "${packages[@]}" >/dev/null 2>&1
}

rscript=$root/.renv/bin/Rscript
conda=$(command -v micromamba || command -v mamba || command -v conda || true)
if ! is_ready "$rscript" && [[ -n $conda ]]; then
  echo "Setting up R in .renv from conda-forge; this happens once."
  [[ -d .renv/conda-meta ]] && action=install || action=create
  read -ra conda_packages <<<"$(printf 'r-%s ' "${packages[@]}" | tr '[:upper:]' '[:lower:]')"
  "$conda" "$action" --yes --quiet --prefix "$root/.renv" --override-channels --channel conda-forge \
    r-base=4.5 pandoc "${conda_packages[@]}" || echo "That failed; looking for a system R." >&2
fi
is_ready "$rscript" || rscript=$(command -v Rscript || echo Rscript)
if ! is_ready "$rscript"; then
  echo "SKIPPED: the R tests. They need micromamba, mamba or conda on PATH," >&2
  echo "or pandoc and an R with these packages: ${packages[*]}." >&2
  [[ ${CI:-} != true ]]
  exit
fi

R_HOME=$("$rscript" -e 'cat(R.home())')
PATH="$PATH:$(dirname "$rscript")"
export R_HOME PATH RETICULATE_PYTHON=$python PATHSIEVE_REQUIRE_R=true

if ! "$python" -c 'import rpy2' 2>/dev/null; then
  RPY2_CFFI_MODE=ABI "$python" -m pip install --quiet --disable-pip-version-check 'rpy2>=3.6' # ABI needs no compiler
fi
"$python" -m pytest -q tests/reference tests/docs/test_examples.py::test_the_r_page_installs_the_package_and_runs

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$R_HOME/bin/R" CMD build "$root/r_bridge"
# Bioconductor and penalizedSVM are not on conda-forge: their tests run where they are installed.
# An empty local repository keeps the check off the network.
mkdir -p repository/src/contrib && touch repository/src/contrib/PACKAGES
echo "options(repos = c(CRAN = 'file://$work/repository'))" >profile.R
R_PROFILE_USER=$work/profile.R _R_CHECK_FORCE_SUGGESTS_=false _R_CHECK_TESTS_NLINES_=0 \
  "$R_HOME/bin/R" CMD check --no-manual --no-vignettes pathsieve_*.tar.gz
sed -n '/Skipped tests\|\[ FAIL/,/\[ FAIL/p' pathsieve.Rcheck/tests/testthat.Rout | uniq
grep -qx 'Status: OK' pathsieve.Rcheck/00check.log
