# Every target makes the virtual environment that it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/python -m pytest -q -n auto --maxprocesses 4

.PHONY: play test test-slow test-ssh test-oldest test-install lint check bench ladder danger campaign \
	battles generated samples theatre screenshot tune clean

play: $(VENV)/.play
	@$(BIN)/instantwar $(ARGS)

test: $(VENV)/.test
	$(PYTEST) $(ARGS)

test-slow: $(VENV)/.test
	$(PYTEST) -m slow $(ARGS)

# Needs an OpenSSH server and client: on Debian, `apt-get install openssh-server`.
test-ssh: $(VENV)/.test
	$(BIN)/python -m pytest -q -m ssh $(ARGS)

# With the lowest version that pyproject.toml allows of each dependency.
test-oldest:
	mkdir -p .venv-oldest
	grep -oE '"[a-z-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' > .venv-oldest/pins.txt
	$(MAKE) test VENV=.venv-oldest PINS="-c .venv-oldest/pins.txt"

test-install:
	PYTHON=$(PYTHON) sh tools/try-install.sh

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

bench: $(VENV)/.test
	@status=0; for name in terminal tank_orders editor world_odds world_advice world_orders scale tables; do \
		$(BIN)/python benchmarks/$$name.py || status=1; done; exit $$status

# One game, or one of its rows: make ladder GAME=tank ROW=general-veteran
ladder: $(VENV)/.play
	$(BIN)/python benchmarks/ladder.py $(GAME) $(ROW)
ifeq ($(filter-out world,$(GAME))$(ROW),)
	$(BIN)/python benchmarks/world_bargains.py
	$(BIN)/python benchmarks/world_wars.py
endif

generated: $(VENV)/.play
	$(BIN)/python benchmarks/generated.py $(ARGS)

battles: $(VENV)/.play
	$(BIN)/python benchmarks/battles.py $(ARGS)

# `danger` against 10,000 battles played through the rules, on each of ten positions.
danger: $(VENV)/.play
	$(BIN)/python benchmarks/world_danger.py $(ARGS)

campaign: $(VENV)/.play
	$(BIN)/python benchmarks/campaign.py $(ARGS)

# Fits an opponent's weights again, and goes on where it was stopped: make tune GAME=tank
tune: OWN_TOOLS := junqi-tells world-network
tune: $(VENV)/.play
	$(BIN)/python -m tools.$(if $(filter $(OWN_TOOLS),$(GAME)),$(subst -,_,$(GAME)),tune $(GAME)) $(ARGS)

# Only for a save format that is not released yet.
samples: $(VENV)/.test
	$(BIN)/python -m tools.samples

theatre: $(VENV)/.play
	$(BIN)/python tools/theatre.py

screenshot: $(VENV)/.dev
	$(BIN)/python tools/screenshot.py $(ARGS)

clean:
	rm -rf .venv .venv-* dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"instantwar needs Python 3.11 or later. Name one, as in: make play PYTHON=python3.12")'
	@$(PYTHON) -m venv $(VENV) >&2

$(VENV)/.test: EXTRAS := [test]
$(VENV)/.dev: EXTRAS := [dev]
$(VENV)/.play $(VENV)/.test $(VENV)/.dev: pyproject.toml | $(BIN)/pip
	@echo "Setting up $(VENV); this happens once." >&2
	@$(BIN)/pip install --quiet --disable-pip-version-check $(PINS) --editable '.$(EXTRAS)' >&2 </dev/null
	@touch $@
