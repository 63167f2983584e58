# Every target does its own set-up: a virtual environment in .venv, then any missing toolchain.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint pictures toolchains browser

demo: toolchains
	$(BIN)/sweepbench compare exact pairs js:pairs java:pairs csharp:pairs -n 500

test: .venv/.dev toolchains browser
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy solvers/python/builtin/2048/random_.py

pictures: .venv/.dev browser
	$(BIN)/python tools/draw_watch.py
	$(BIN)/python tools/draw_report.py

toolchains: .venv/.installed
	$(BIN)/sweepbench setup js java csharp

browser:
	sh tests/install-system-packages.sh

.venv/.installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/.dev: .venv/.installed
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[cluster,screen,dev]"
	touch $@
