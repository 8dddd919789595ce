PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint bench constraints

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q newsviews workers crawler store pipeline
	touch $@

demo: install
	$(BIN)/newsviews demo $(ARGS)

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The peers bring PyTorch, so they get an environment of their own.
.venv-bench/installed: pyproject.toml
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet --editable '.[dev,peers]'
	touch $@

bench: .venv-bench/installed
	.venv-bench/bin/python -m benchmarks $(ARGS)

constraints:
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt
