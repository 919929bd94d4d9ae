PYTHON ?= python3
BIN := .venv/bin
# Threads of two test workers would wait for each other. Numba, once UMAP has used it, also sets PyTorch's number of threads.
ONE_THREAD := OMP_NUM_THREADS=1 NUMBA_NUM_THREADS=1
PYTEST := $(ONE_THREAD) $(BIN)/pytest -n 2 --dist loadfile
ACCURATE := $(BIN)/segcl models --language en --parser accurate

.PHONY: run test test-all test-lowest test-3.13 gpu-check lint catalogue demo stored-run models

run: .venv/installed
	$(BIN)/segcl app --fetch-models

test: .venv/dev-installed models
	$(PYTEST) -m "not slow"

test-all: test
	$(ACCURATE)
	$(PYTEST) -m slow

# The tests in another environment, which uv makes: with the lowest versions that pyproject.toml allows, or on Python 3.13.
test-lowest: UV_VENV := --python $(PYTHON)
test-lowest: UV_INSTALL := --resolution lowest-direct
test-3.13: UV_VENV := --python 3.13
test-lowest test-3.13: .venv/dev-installed models
	$(BIN)/uv venv --clear --seed $(UV_VENV) .venv/$@
	$(BIN)/uv pip install --python .venv/$@ $(UV_INSTALL) -e ".[accurate,cluster,contextual,dev,fasttext,hub]"
	.venv/$@/bin/pip install -e ".[ltp]"  # uv refuses LTP's packages, whose metadata is malformed
	$(ONE_THREAD) .venv/$@/bin/pytest

# It installs nothing, and needs only torch, PyG and NumPy.
gpu-check:
	$(or $(wildcard $(BIN)/python),$(PYTHON)) -m benchmarks.gpu

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

# Adds the new texts of the interface to the Chinese catalogue, and drops those that are not used any more.
catalogue: .venv/installed
	$(BIN)/pybabel -q extract -k N_ngettext:1,2 --no-location -o .venv/messages.pot pages segcl_core segcl_ui
	$(BIN)/pybabel -q update -l zh_Hans --no-wrap --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date \
		-i .venv/messages.pot -o segcl_core/locale/zh.po

# Rebuilds the runs in assets/runs, the lab's graphs, and the samples' stored parses and results.
demo: models
	$(ACCURATE)
	$(BIN)/python -m scripts.demo_runs
	$(ONE_THREAD) $(BIN)/python -m scripts.samples  # as in the tests, since threads change the last digit

# Rebuilds the run of the current format in tests/stored_runs. Not for a format that has been released.
stored-run: models
	$(BIN)/python tests/helpers/stored_run.py

models: .venv/installed
	$(BIN)/segcl models

# spaCy reaches an NVIDIA GPU through CuPy, whose package is named after PyTorch's version of CUDA.
.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	-! command -v nvidia-smi || $(BIN)/pip install cupy-cuda$$($(BIN)/python -c "import torch; print(torch.version.cuda[:2])")x
	touch $@

# The browser tests use a Chromium on PATH, or else Playwright's own. With neither they skip, except in CI.
.venv/dev-installed: .venv/installed
	$(BIN)/pip install -e ".[cluster,dev,fasttext,ltp]"
	command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium || true
	touch $@
