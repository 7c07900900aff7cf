# Each target sets up what it needs in .venv; Python and Rust are all that must be installed.
PYTHON ?= python3
BIN := .venv/bin
SOURCES := Cargo.toml Cargo.lock pyproject.toml $(shell find src -name '*.rs')

.PHONY: test lint bench

test: .venv/.built
	cargo test
	$(BIN)/pytest

lint: .venv/.built
	$(BIN)/pip install --quiet --group lint
	cargo fmt --check
	PYO3_PYTHON=$(abspath $(BIN)/python) cargo clippy --all-targets --all-features -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest cardsim._core

bench: .venv/.built
	$(BIN)/python benches/speed.py

.venv/.built: $(SOURCES) | .venv
	$(BIN)/pip install --quiet --editable . --group test
	touch $@

# Dependency groups need pip 25.1.
.venv:
	$(PYTHON) -m venv $@
	$(BIN)/python -m pip install --quiet --upgrade 'pip>=25.1'
