# Every target sets up .venv by itself.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: lab test lint notebooks benchmarks picture

lab: $(READY)
	$(BIN)/adaviz lab $(ARGS)

test: $(READY)
	$(BIN)/python -m pytest $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

notebooks: $(READY)
	$(BIN)/python -m tools.refresh_notebooks $(ARGS)

picture: $(READY)
	$(BIN)/python -m tools.readme_picture

benchmarks: $(READY)
	$(BIN)/python -m pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ARGS)

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
