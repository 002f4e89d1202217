PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo setup test test-fast lint test-wheel test-oldest test-r test-galaxy galaxy clean

demo: setup
	$(BIN)/pathsieve demo --out demo-results

setup: .venv/.runtime

test: lint test-fast test-wheel test-r test-galaxy

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-fast: .venv/.test
	$(BIN)/pytest -q -n 2 --dist loadfile

test-wheel: .venv/.test
	tools/test-wheel.sh

test-oldest: .venv/.test
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/oldest
	$(BIN)/uv pip install --quiet --python build/oldest --resolution lowest-direct --editable '.[anndata,dask,smote]'
	$(BIN)/uv pip install --quiet --python build/oldest pytest hypothesis playwright
	PATHSIEVE_CACHE=$(CURDIR)/build/oldest/cache build/oldest/bin/pytest -q tests/inputs tests/running tests/docs

test-r: .venv/.test
	r_bridge/run-tests.sh

test-galaxy: .venv/.test
	galaxy_tools/galaxy.sh test

galaxy: setup
	galaxy_tools/galaxy.sh serve

clean:
	rm -rf .venv .renv build demo-results

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	touch $@ .venv/.runtime
