PYTHON ?= python3
BIN := .venv/bin

# Every worker of the tests would compile the whole source and all the tests anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint openapi

run: .venv/.runs
	$(BIN)/python manage.py serve --demo $(ARGS)

test: .venv/.tests
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadgroup $(ARGS)

lint: .venv/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

# Refuses to store a schema that would break a client of the stored one.
openapi: .venv/.tests
	$(BIN)/python -m pytest -q tests/hosting/test_openapi.py -k nothing_breaks
	$(BIN)/python manage.py spectacular --validate --fail-on-warn --file docs/openapi.yaml

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Evenside needs Python 3.11 or newer.")'
	$(PYTHON) -m venv .venv

.venv/.runs: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.tests: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev,hosting]'
	@touch $@ .venv/.runs
