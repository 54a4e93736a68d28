PYTHON ?= python3
VENV ?= .venv
SOAKS ?= kills adviser games throws camera
JOBS ?= 2
BIN := $(VENV)/bin
# On a Pi, picamera2, lgpio, numpy and Pillow come from apt, and pip must not replace them.
VENV_FLAGS := $(if $(wildcard /usr/lib/python3/dist-packages/picamera2),--system-site-packages)

.PHONY: demo play test test-more lint gallery bench soak

demo: $(VENV)/.with-nothing  ## Watch a whole game; SLOW=1 for a player's pace
	@$(BIN)/tableside demo $(if $(SLOW),--slow)

play: $(VENV)/.with-nothing  ## Play, with whatever hardware there is
	@$(BIN)/tableside play

gallery: $(VENV)/.with-nothing  ## Draw every screen into build/gallery
	$(BIN)/tableside gallery --out build/gallery

test: $(VENV)/.with-test  ## The tests that need only Python
	$(BIN)/pytest -q -n auto --ignore tests/system -m "not slow"

test-more: $(VENV)/.with-system build/picamera2  ## The slow ones, and those that need a browser or system tools
	$(BIN)/pytest -q -n auto --ignore tests/system -m slow
	$(BIN)/pytest -q -n auto tests/system

lint: $(VENV)/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.with-bench  ## Accuracy and speed, beside the baseline
	$(BIN)/python -m tools.bench_film
	$(BIN)/python -m tools.bench_dice
	$(BIN)/python -m tools.bench_watch
	$(BIN)/python -m tools.bench_sheet
	$(BIN)/python -m tools.bench_cost
	$(BIN)/python -m tools.bench_pilots
	$(BIN)/python -m tools.bench_page
	$(BIN)/python -m tools.bench_phone
	$(BIN)/python -m tools.bench_games --filmed 0

# Each soak fails if it finds a fault, and the others still run.
soak: $(VENV)/.with-nothing  ## The large counts, which take hours; run it again to resume
	@status=0; for soak in $(SOAKS); do $(BIN)/python -m tools.soak_$$soak --jobs $(JOBS) || status=1; done; exit $$status

# Only to compare signatures with, so it stays out of the venv.
build/picamera2: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --target $@ picamera2==0.3.38

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tableside needs Python 3.11 or later: name one with PYTHON=")'
	$(PYTHON) -m venv $(VENV_FLAGS) $(VENV)

$(VENV)/.with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.$(if $(filter nothing,$*),,[$*])'
	@touch $@

.PRECIOUS: $(BIN)/pip
