PYTHON ?= python3
BIN := .venv/bin
DEMO := --index demo-index

.PHONY: install demo test lint benchmark

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/test-tools: .venv/installed
	$(BIN)/pip install --quiet --editable '.[test]'
	touch $@

demo: .venv/installed
	$(BIN)/relqa index examples/handbook $(DEMO)
	$(BIN)/relqa ask "Who approves requests for leave?" $(DEMO)
	$(BIN)/relqa ask "When was Fenland Wheels bought?" $(DEMO) --proof
	$(BIN)/relqa ask "How are refunds paid?" $(DEMO)
	$(BIN)/relqa ask "Who supplies the tyres?" $(DEMO)
	@echo
	@echo "To chat with these documents, run '$(BIN)/relqa chat $(DEMO)' and open http://127.0.0.1:8501"

lint: .venv/test-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(BIN)/pytest
	@$(BIN)/python -m tests.browser

.venv-peer/installed: benchmarks/peer-requirements.txt
	$(PYTHON) -m venv .venv-peer
	.venv-peer/bin/pip install --quiet --requirement $<
	touch $@

benchmark: .venv/installed .venv-peer/installed
	$(BIN)/python -m benchmarks.questions --data "$(DATA)" $(OPTIONS)
