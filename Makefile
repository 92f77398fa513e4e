BUILD ?= build
# More CMake options, such as -DTEINEI_TRAINER=OFF or -DCMAKE_PREFIX_PATH=/opt/libtorch.
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
PYTHON := .venv/bin/python
JOBS := $(shell nproc)
CXX_FILES = $(shell find apps include python src tests -name '*.cpp' -o -name '*.h')

.PHONY: all demo test lint format bench install clean tests-built

all:
	@scripts/install-packages.sh build
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
	@cmake --build $(BUILD) --parallel $(JOBS)

demo: all
	@scripts/demo.sh $(BUILD)/teinei

tests-built:
	@scripts/install-packages.sh build test
	@$(MAKE) --no-print-directory all CMAKE_FLAGS='-DTEINEI_TESTS=ON $(CMAKE_FLAGS)'

test: tests-built .venv/installed
	$(BUILD)/teinei-tests
	$(BUILD)/teinei-trainer-tests
	TEINEI=$(abspath $(BUILD))/teinei $(PYTHON) -m pytest -v tests

lint: tests-built .venv/installed
	clang-format-16 --dry-run --Werror $(CXX_FILES)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	printf '%s\n' $(filter %.cpp,$(CXX_FILES)) | xargs -P $(JOBS) -n 1 clang-tidy-16 -p $(BUILD) --quiet

format: .venv/installed
	clang-format-16 -i $(CXX_FILES)
	.venv/bin/ruff format .

bench: all .venv/installed
	@scripts/install-packages.sh bench
	TEINEI=$(abspath $(BUILD))/teinei $(PYTHON) -m bench.speed $(BENCH_FLAGS)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

clean:
	rm -rf $(BUILD) .venv

# It sees Debian's PyTorch, which shares the trainer's libtorch and saves a download of gigabytes.
.venv/installed: requirements-dev.txt
	@scripts/install-packages.sh test
	/usr/bin/python3 -m venv --system-site-packages .venv
	$(PYTHON) -m pip install --quiet -r requirements-dev.txt
	@touch $@
