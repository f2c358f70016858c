# Each target first sets up what it needs in .venv. Required: Python 3.11 or later and a C compiler.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
COMPILED := $(shell grep -rl --include='*.py' '^. cython:' src) $(shell find src -name '*.pxd')

.PHONY: demo test test-trainers lint hooks reference benchmark check-packaging check-workflow lock clean package

demo: package
	$(BIN)/drskit score examples/gold.clf examples/system.clf --encoding mrp2020

test: .venv/tools.stamp package
	$(BIN)/python -m pytest --numprocesses auto

# Downloads PyTorch and two tokenizers. It has an environment of its own, so that the pins of the others stay.
test-trainers: .venv/trainers.stamp package
	PYTHONPATH=src .venv/trainers/bin/python -m pytest integration

lint: .venv/tools.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	PYTHONPATH=src $(BIN)/lint-imports

hooks: .venv/tools.stamp package
	$(BIN)/pre-commit install

reference: package
	$(BIN)/python tools/build_reference.py

# `make benchmark ARGS=--help` lists the options.
benchmark: .venv/smatch.stamp package
	$(BIN)/python benchmarks/run.py $(ARGS)

check-packaging: .venv/tools.stamp
	$(BIN)/python tools/check_packaging.py

check-workflow: .venv/actionlint/bin/actionlint
	$< .github/workflows/*.yml

# Follows pyproject.toml and keeps the other pins. `make lock UPGRADE=1` takes the newest of everything.
lock: | $(BIN)/python
	$(INSTALL) uv
	$(LOCK) $(if $(UPGRADE),--upgrade) pyproject.toml --all-extras --group dev -o requirements.lock

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete

# Bytecode is written here because where Python may not write it, every start would compile anew.
package: .venv/package.stamp
	@$(BIN)/python -m compileall -q src

.venv/package.stamp: pyproject.toml setup.py requirements.lock $(COMPILED) | $(BIN)/python
	@echo "Compiling drskit; this takes about a minute."
	$(INSTALL) --constraint requirements.lock Cython setuptools
	$(INSTALL) --constraint requirements.lock --no-build-isolation --editable .
	@touch $@

.venv/tools.stamp: requirements.lock | $(BIN)/python
	$(INSTALL) --requirement $<
	@touch $@

.venv/trainers.stamp: pyproject.toml | $(BIN)/python
	$(PYTHON) -m venv --upgrade-deps .venv/trainers
	.venv/trainers/bin/python -m pip install --quiet --group trainers click msgspec numpy
	@touch $@

.venv/smatch.stamp: | $(BIN)/python
	$(INSTALL) --use-pep517 smatch==1.0.4
	@touch $@

.venv/actionlint/bin/actionlint: | $(BIN)/python
	@command -v micromamba >/dev/null || { echo "Install micromamba, which fetches actionlint from conda-forge."; exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/actionlint" --channel conda-forge actionlint

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("drskit needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }
