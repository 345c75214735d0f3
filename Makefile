PYTHON ?= python3
BIN := .venv/bin
DEMO := --index demo-index

.PHONY: install demo test test-opensearch lint benchmark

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
	@$(BIN)/python -m tests.opensearch_server

.opensearch/installed:
	micromamba create --quiet --yes --prefix "$(CURDIR)/.opensearch" --override-channels --channel conda-forge opensearch=3
	touch $@

test-opensearch: .venv/test-tools .opensearch/installed
	$(BIN)/python -m tests.opensearch_server .opensearch $(BIN)/pytest -k opensearch \
		tests/test_store.py tests/test_index_changes.py tests/test_opensearch.py

.venv-peer/installed: benchmarks/peer-requirements.txt
	$(PYTHON) -m venv .venv-peer
	.venv-peer/bin/pip install --quiet --requirement $<
	touch $@

benchmark: .venv/installed .venv-peer/installed
	$(BIN)/python -m benchmarks.questions --data "$(DATA)" $(OPTIONS)
