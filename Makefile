PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint format bench wheel-check

demo: $(VENV)/.base  ## Solve an escape example
	$(BIN)/castable legal examples/escape.yaml

test: $(VENV)/.test  ## Run the tests; ARGS goes to pytest
	$(BIN)/python -m pytest -n auto --maxprocesses 4 $(ARGS)

lint: $(VENV)/.dev  ## Check style, types, the layers, and that mypyc can take the hot modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m compiling

format: $(VENV)/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: $(VENV)/.base  ## Time the solver; ARGS goes to the benchmark
	$(BIN)/python -m benchmarks $(ARGS)

wheel-check: $(VENV)/.dev  ## Install the built wheel elsewhere and use it there
	.ci/try-wheel $(BIN)/python

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Castable needs Python 3.11 or later: make PYTHON=/path/to/python3.11")'
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.base: pyproject.toml | $(VENV)/.created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q solver models
	@touch $@

$(VENV)/.test $(VENV)/.dev: $(VENV)/.%: pyproject.toml | $(VENV)/.created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	$(BIN)/python -m compileall -q solver models
	@touch $(VENV)/.base $(VENV)/.test $@
