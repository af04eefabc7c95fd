PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint installed fuzz bench

install: .venv/installed

.venv/installed: pyproject.toml
	@echo "Installing Shiftlock into .venv ..."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --editable ".[dev]"
	@touch $@

demo: install
	@$(BIN)/shiftlock demo

test: install
	@# The tests start hundreds of processes, and spend much of their time waiting.
	$(BIN)/python -m compileall -q shiftlock flows tasks connectors config domain
	$(BIN)/pytest -n 3 --dist worksteal

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

installed: install
	$(BIN)/python -m tests.installed

fuzz: install
	FUZZ_TIMES=100 $(BIN)/pytest tests/fuzz

bench: install
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable ".[bench]"
	$(BIN)/python -m benchmarks
