PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo run test lint wheel-check kill-test bench docs pictures lock

demo: $(READY)
	$(BIN)/kingsblood demo $(GAME)

run: $(READY)
	$(BIN)/kingsblood run

test: $(READY)
	$(BIN)/pytest -q -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Installs the wheel in a clean environment, and plays both demos from outside the checkout.
wheel-check: $(READY)
	set -e; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	$(BIN)/pip wheel -q --no-deps -w "$$work" .; \
	$(BIN)/python -m venv "$$work/env"; \
	"$$work/env/bin/pip" install -q -c requirements.lock "$$(echo "$$work"/*.whl)[demo]"; \
	cd "$$work"; \
	env/bin/kingsblood demo king > king.txt; grep "Round 2" king.txt; \
	env/bin/kingsblood demo earthblood > earthblood.txt; grep "Round 2" earthblood.txt

kill-test: $(READY)
	$(BIN)/python -m tests.benchmarks kills

bench: $(READY)
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Rewrites the parts of the manual that are made from the code and the tables.
docs: $(READY)
	$(BIN)/python -m tests.manual

# Drives the served demo in Chromium, and retakes the README's pictures.
pictures: $(READY)
	$(BIN)/python -m tests.pictures

# Needs uv.
lock:
	uv pip compile -q pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate -o requirements.lock

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kingsblood needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.lock
	$(BIN)/python -m pip install -q --no-deps -e .
	touch $@
