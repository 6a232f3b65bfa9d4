PYTHON ?= python3
BIN := .venv/bin
# Each job installs only its own file from requirements/.
FOR_SITE := .venv/.installed-site
FOR_NOTEBOOKS := .venv/.installed-notebooks
FOR_MARKING := .venv/.installed-marking
FOR_CHECKS := .venv/.installed-checks
NOTEBOOKS ?= $(wildcard chapters/*.ipynb)
SOLUTIONS ?= $(XORCORE_SOLUTIONS)

# Kernels and the tools that tests start must come from this environment.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.NOTPARALLEL: # two installs must not run at once
.PHONY: book test quick lint lint-js lab refresh handout mark pdf bench

book pdf handout: export XORCORE_SOLUTIONS := $(SOLUTIONS)

# One build imports little of what is installed, so compiling it all would not pay.
book: INSTALL_FLAGS := --no-compile
book: $(FOR_SITE)
	$(BIN)/jupyter-book build . --all --warningiserror --keep-going

# One thread for each worker, or their idle threads would spin against each other.
# In the order of collection, the long modules come early and the workers finish together.
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadscope --no-loadscope-reorder

test: lint
	$(PYTEST) --nbval

quick: lint
	$(PYTEST) tests --ignore tests/browser -m "not slow"

lint: $(FOR_SITE) $(FOR_NOTEBOOKS) $(FOR_CHECKS) lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

ifneq ($(shell command -v npm),)
lint-js: node_modules/.package-lock.json
	npm run --silent lint
else
lint-js:
	@echo "npm is not installed, so the JavaScript cannot be checked."
	@test -z "$$CI"
endif

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

lab: $(FOR_NOTEBOOKS)
	$(BIN)/jupyter lab chapters

refresh: $(FOR_NOTEBOOKS)
	$(BIN)/python -m tools.refresh $(NOTEBOOKS)
	$(BIN)/python -m tools.cover

handout: $(FOR_SITE)
	$(BIN)/python -m tools.handout chapters _build/handout

mark: $(FOR_MARKING)
	$(BIN)/python -m tools.mark "$$SUBMISSIONS" _build/marks.csv --exercises="$$EXERCISES" \
		$${GRADEBOOK:+--gradebook="$$GRADEBOOK"} $${COLUMN:+--column="$$COLUMN"} \
		$${POINTS:+--points="$$POINTS"} $(if $(filter-out 0 no No NO false False,$(REPLACE)),--replace)

pdf: $(FOR_SITE) $(FOR_CHECKS)
	$(BIN)/jupyter-book build . --all --warningiserror --keep-going --builder singlehtml
	$(BIN)/python -m tools.pdf _build/singlehtml _build/xor.pdf

bench: book $(FOR_NOTEBOOKS) $(FOR_CHECKS)
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python benchmarks/sweeps.py
	$(BIN)/python benchmarks/tables.py
	$(BIN)/python -m benchmarks.widgets
	$(BIN)/python -m benchmarks.python_in_page
	$(BIN)/python -m benchmarks.marking

.venv/.installed-%: requirements/%.txt requirements/package.txt requirements/imports.txt pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(INSTALL_FLAGS) -r $<
	touch $@
