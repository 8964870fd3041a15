# It runs on Linux, on macOS, and on Windows in Git Bash. CONTRIBUTING.md has the same steps without make.
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))
PYTHON ?= $(shell for python in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$python -c '$(SUPPORTED)' >/dev/null 2>&1 && echo $$python && break; done)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
OUT ?= measured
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
	$(BIN)/otherminds experiment standard --out $(OUT)/standard
	for grid in pair tidy talk; do $(BIN)/otherminds experiment benchmarks/grids/$$grid.yaml --out $(OUT)/$$grid || exit; done
	$(BIN)/otherminds experiment examples/experiments/routines.yaml --out $(OUT)/routines
	$(BIN)/python benchmarks/tables.py $(OUT)/standard $(OUT)/pair $(OUT)/tidy $(OUT)/routines
	$(BIN)/python benchmarks/talk.py $(OUT)/talk
	$(BIN)/python benchmarks/hinderer.py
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

# venv writes this file last, so one that failed halfway is made again.
$(BIN)/activate:
	$(or $(PYTHON),$(error otherminds needs Python 3.11 to 3.14. Install one, or name it: make PYTHON=/path/to/python)) -m venv .venv

.venv/.core: pyproject.toml constraints.txt | $(BIN)/activate
	@echo "Installing into .venv, which takes a minute or two."
	$(INSTALL) .
	@touch $@

.venv/.dev .venv/.peers: .venv/.%: pyproject.toml constraints.txt | $(BIN)/activate
	@echo "Installing every extra into .venv. On Linux, torch brings 3 GB of CUDA: CONTRIBUTING.md says how to do without."
	$(INSTALL) '.[$*]'
	@touch $@
