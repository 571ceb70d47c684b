PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
COMPILED := $(wildcard $(addprefix src/knockon/_kernels/,*.py *.pxd */*.py */*.pxd) po/*.po)
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4
CHECKED := KNOCKON_CHECKED=1 PYTHONPATH=$(CURDIR)/build/checked/lib
FUZZ_SECONDS ?= 60
# These are slow, and reach no line of a kernel that the others leave out: they run other programs, draw, or repeat runs.
UNCHECKED := tests/cli tests/pages tests/practice tests/files/test_workbooks.py \
	$(patsubst %,tests/test_%.py,docs explanations interface plots spanish) \
	$(patsubst %,tests/networks/test_%.py,cluster comparing fitting intervals large_cascades planning scoreboard solvers time_limits)

.PHONY: install demo test build-checked test-checked wheel test-wheel test-lowest test-newest lint bench reference pictures \
	fuzz fuzz-files clean

install: $(VENV)/.kernels
	@$(BIN)/python -m compileall -q src

demo: install
	$(BIN)/knockon solve rumor examples/rumor.in
	$(BIN)/knockon solve slowdown examples/slowdown.in
	$(BIN)/knockon solve knockout examples/knockout.in
	$(BIN)/knockon spread examples/friends.csv --seeds Ana,Bea
	$(BIN)/knockon choose-seeds examples/friends.csv
	$(BIN)/knockon walk examples/river.csv --arrivals examples/dams.csv
	$(BIN)/knockon rank examples/cup.csv --round round

test: install $(VENV)/.group-test
	$(PYTEST)

build-checked: install
	KNOCKON_CHECKED=1 $(BIN)/python setup.py -q build --build-lib build/checked/lib

test-checked: build-checked $(VENV)/.group-test
	$(CHECKED) $(PYTEST) $(UNCHECKED:%=--ignore=%)

# WHEEL_PYTHON=python3.13 builds and tests it for another Python.
wheel: $(VENV)/.group-wheel
	bash scripts/wheel $(BIN)/python

test-wheel: wheel
	bash .ci/wheel $(BIN)/python

test-lowest: wheel
	$(PYTHON) -m venv --clear --without-pip build/lowest
	$(BIN)/python scripts/lowest.py >build/lowest/constraints.txt
	$(BIN)/python -m pip --python build/lowest/bin/python install -q -c build/lowest/constraints.txt --group test dist/*.whl
	build/lowest/bin/python -m pytest --numprocesses auto --maxprocesses 4

# NEWEST_PYTHON=python3.15 names the interpreter. Without it, micromamba fetches the newest.
test-newest: $(VENV)/.group-wheel
ifndef NEWEST_PYTHON
	micromamba create -q -y -p $(CURDIR)/build/newest-python -c conda-forge python
endif
	$(or $(NEWEST_PYTHON),build/newest-python/bin/python) -m venv --clear --without-pip build/newest
	WHEEL_PYTHON=build/newest/bin/python bash scripts/wheel $(BIN)/python
	$(BIN)/python -m pip --python build/newest/bin/python install -q --group test dist/*.whl
	build/newest/bin/python -m pytest --numprocesses auto --maxprocesses 4

lint: install $(VENV)/.group-lint $(VENV)/.group-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m benchmarks.contest

# For example: make bench-spread, or make bench-rounds DATA=folder
bench-%: install $(VENV)/.group-peers $(VENV)/.group-test
	$(BIN)/python -m benchmarks.$* $(DATA)

reference: install
	$(BIN)/python -X utf8 scripts/reference.py >docs/reference.md

pictures: install $(VENV)/.group-test
	$(BIN)/python scripts/pictures.py

fuzz: install
	bash tests/fuzz/run $(BIN)/python

fuzz-files: build-checked
	$(BIN)/python -m pip install -q atheris
	mkdir -p build/fuzz/corpus/files
	$(CHECKED) $(BIN)/python tests/fuzz/readers.py build/fuzz/corpus/files tests/files/cases examples \
		-max_total_time=$(FUZZ_SECONDS) -max_len=700 -timeout=20 -artifact_prefix=build/fuzz/

clean:
	rm -rf $(VENV) build dist src/*.egg-info src/knockon/locale src/knockon/_kernels/*.so src/knockon/_kernels/*/*.so

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "knockon needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q --upgrade 'pip>=25.2'
	@touch $@

$(VENV)/.group-%: pyproject.toml $(VENV)/.created
	$(BIN)/python -m pip install -q --group $*
	@touch $@

# Installing compiles every kernel; after that, only the stale ones are rebuilt.
$(VENV)/.installed: setup.py $(VENV)/.group-build
	@echo "Installing knockon and compiling its kernels; this takes about a minute."
	$(BIN)/python -m pip install -q --no-build-isolation -e ".[plot]"
	@touch $@ && touch -r $@ $(VENV)/.kernels

$(VENV)/.kernels: $(COMPILED) | $(VENV)/.installed
	@[ -z "$$(find $(COMPILED) -newer $@)" ] || $(BIN)/python setup.py -q build_ext --inplace
	@touch $@

.PRECIOUS: $(VENV)/.group-%
