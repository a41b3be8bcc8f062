# `make test` needs Python 3.11 or later and Node 20 or later; it installs the rest into this folder.
PYTHON ?= python3
BIN := .venv/bin
UV := $(shell command -v uv || echo .tools/bin/uv)

.PHONY: install test lint lock schemas bench

install: .venv/.installed

test: lint
	$(BIN)/pytest -n auto --dist worksteal $(PYTEST_FLAGS)

lint: .venv/.installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

bench: .venv/.installed
	$(UV) pip install --quiet --python $(BIN)/python --group bench
	$(BIN)/python -m benchmarks.service $(BENCH_FLAGS)

schemas: .venv/.installed node_modules/.package-lock.json
	$(BIN)/python protocol/typescript.py > clients/napoleon/web/js/protocol.d.ts

lock: $(UV)
	$(UV) pip compile --quiet pyproject.toml --group dev --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.lock

.venv/.installed: pyproject.toml requirements.lock | $(UV)
	test -x $(BIN)/python || $(UV) venv --quiet --python $(PYTHON) .venv
	$(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --requirements requirements.lock --editable .
	touch $@

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
