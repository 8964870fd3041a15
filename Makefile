PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo play test bench

demo: .venv/.core
	@$(BIN)/otherminds demo

play: .venv/.core
	@$(BIN)/otherminds play

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --quiet

bench: .venv/.peers
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/assistance.py
	$(BIN)/python benchmarks/household.py
	$(BIN)/python benchmarks/programs.py
	$(BIN)/python benchmarks/optimum.py
	$(BIN)/python benchmarks/memory.py
	$(BIN)/python benchmarks/frames.py
	$(BIN)/python benchmarks/remembering.py
	-$(BIN)/python benchmarks/habitat.py
	-$(BIN)/python benchmarks/habitat_scenes.py
	$(BIN)/python benchmarks/experiments.py
	$(BIN)/python benchmarks/report.py
	$(BIN)/python benchmarks/throughput.py
	$(BIN)/python benchmarks/scoring.py
	$(BIN)/python benchmarks/auto.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "otherminds needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/.dev .venv/.peers: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@
