PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-lowest test-3.13 lint demo stored-run models

run: models
	$(BIN)/segcl app

test: .venv/dev-installed models
	$(BIN)/pytest

# The tests in another environment, which uv makes: with the lowest versions that pyproject.toml allows, or on Python 3.13.
test-lowest: UV_VENV := --python $(PYTHON)
test-lowest: UV_INSTALL := --resolution lowest-direct
test-3.13: UV_VENV := --python 3.13
test-lowest test-3.13: .venv/dev-installed models
	$(BIN)/uv venv --clear --seed $(UV_VENV) .venv/$@
	$(BIN)/uv pip install --python .venv/$@ $(UV_INSTALL) -e ".[cluster,contextual,dev,fasttext,hub,ltp]"
	.venv/$@/bin/pytest

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

# Rebuilds the runs in assets/runs, the lab's graphs, and the samples' stored parses and results.
demo: models
	$(BIN)/python -m segcl_core.cli.demo_runs
	$(BIN)/python -m segcl_core.pipeline.article_graphs
	$(BIN)/python -m segcl_core.exploring.store_results

# Rebuilds the run of the current format in tests/stored_runs. Not for a format that has been released.
stored-run: models
	$(BIN)/python tests/helpers/stored_run.py

models: .venv/installed
	$(BIN)/segcl models

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	touch $@

# The browser tests use a Chromium on PATH, or else Playwright's own. With neither they skip, except in CI.
.venv/dev-installed: .venv/installed
	$(BIN)/pip install -e ".[cluster,dev,fasttext,ltp]"
	command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium || true
	touch $@
