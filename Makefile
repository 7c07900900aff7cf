# Each target sets up what it needs in .venv-dev; Python and Rust are all that must be installed.
PYTHON ?= python3
BIN := .venv-dev/bin
# The tests start Python thousands of times, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE
SOURCES := Cargo.toml Cargo.lock pyproject.toml $(shell find src -name '*.rs')

.PHONY: test quick lint bench

test: .venv-dev/.built
	cargo test
	$(BIN)/pytest --numprocesses auto --dist worksteal

quick: .venv-dev/.built
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow"

lint: .venv-dev/.built
	$(BIN)/pip install --quiet --group lint
	cargo fmt --check
	PYO3_PYTHON=$(abspath $(BIN)/python) cargo clippy --all-targets --all-features -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest cardsim._core

bench: .venv-dev/.built
	$(BIN)/python benches/speed.py
	$(BIN)/python benches/harness.py

.venv-dev/.built: $(SOURCES) | .venv-dev
	$(BIN)/pip install --quiet --editable . --group test
	touch $@

# Dependency groups need pip 25.1.
.venv-dev:
	$(PYTHON) -m venv $@
	$(BIN)/python -m pip install --quiet --upgrade 'pip>=25.1'
