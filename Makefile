BUILD ?= build
# More CMake options, such as -DTEINEI_TRAINER=OFF or -DCMAKE_PREFIX_PATH=/opt/libtorch.
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
PYTHON := .venv/bin/python
UNDER_TEST := TEINEI=$(abspath $(BUILD))/teinei PYTHONPATH=$(abspath $(BUILD))/python
WITH_TOOLS := PATH=$(abspath .venv/bin):$$PATH
SANITIZED := -DCMAKE_BUILD_TYPE=None -DTEINEI_TRAINER=OFF
JOBS := $(shell nproc)
CXX_FILES = $(shell find apps examples include python src tests -name '*.cpp' -o -name '*.h')

.PHONY: all demo test lint sanitize format bench install deb wheel test-packages clean
.PHONY: test-tools tests-built

all:
	@scripts/install-packages.sh build
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
	@cmake --build $(BUILD) --parallel $(JOBS)

demo: all
	@scripts/demo.sh $(BUILD)/teinei

# One target installs them all, since apt cannot run twice at once.
test-tools:
	@scripts/install-packages.sh build test
	@command -v npm >/dev/null || scripts/install-packages.sh node

tests-built: test-tools
	@$(MAKE) --no-print-directory all \
	  CMAKE_FLAGS='-DTEINEI_TESTS=ON -DTEINEI_PYTHON=ON -DPython_EXECUTABLE=/usr/bin/python3 $(CMAKE_FLAGS)'

test: tests-built .venv/installed node_modules .cache/llama
	$(BUILD)/teinei-tests
	$(BUILD)/teinei-trainer-tests
	$(UNDER_TEST) $(PYTHON) -m pytest -v -rs tests

lint: tests-built .venv/installed node_modules
	clang-format-16 --dry-run --Werror $(CXX_FILES)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	node_modules/.bin/eslint .
	node_modules/.bin/tsc
	printf '%s\n' $(filter %.cpp,$(CXX_FILES)) | xargs -P $(JOBS) -n 1 clang-tidy-16 -p $(BUILD) --quiet

# TBB is not built for ThreadSanitizer, so that run gets one core, on which TBB starts no threads.
sanitize: tests-built .venv/installed node_modules
	$(MAKE) all BUILD=$(BUILD)-address CMAKE_FLAGS='$(SANITIZED) -DTEINEI_TESTS=ON \
	  -DCMAKE_CXX_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=undefined"'
	$(BUILD)-address/teinei-tests
	ASAN_OPTIONS=detect_leaks=0 TEINEI=$(abspath $(BUILD))-address/teinei $(PYTHON) -m pytest \
	  $(addprefix tests/cli/test_,$(addsuffix *,audit check detect faults input rewrite score server tag translate_cat))
	$(MAKE) all BUILD=$(BUILD)-thread CMAKE_FLAGS='$(SANITIZED) -DCMAKE_CXX_FLAGS=-fsanitize=thread'
	TEINEI=$(abspath $(BUILD))-thread/teinei taskset -c 0 $(PYTHON) -m pytest \
	  tests/cli/test_server.py tests/cli/test_audit_run.py

format: .venv/installed
	clang-format-16 -i $(CXX_FILES)
	.venv/bin/ruff format .

# DATA is the folder of public corpora that docs/figures.md describes.
bench: tests-built .venv/installed
	@scripts/install-packages.sh bench
	$(UNDER_TEST) $(PYTHON) -m bench.speed $(DATA) $(BENCH_FLAGS)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

deb: all
	@scripts/install-packages.sh deb
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/deb
	mkdir -p dist && cp $(BUILD)/deb/*.deb dist

wheel: .venv/installed
	$(PYTHON) -m pip wheel --quiet --no-build-isolation --config-settings build-dir=$(BUILD)-wheel -w $(BUILD)-wheel/raw .
	$(WITH_TOOLS) auditwheel repair -w $(BUILD)-wheel/repaired $(BUILD)-wheel/raw/teinei-*.whl
	$(WITH_TOOLS) scripts/add-licences.sh $(BUILD)-wheel/repaired/teinei-*.whl dist

test-packages: deb wheel
	scripts/test-packages.sh deb wheel git

clean:
	rm -rf $(BUILD) $(BUILD)-* .cache .venv dist node_modules

# It sees Debian's PyTorch, which shares the trainer's libtorch and saves a download of gigabytes.
.venv/installed: requirements-dev.txt | test-tools
	/usr/bin/python3 -m venv --system-site-packages .venv
	$(PYTHON) -m pip install --quiet -r requirements-dev.txt
	@touch $@

node_modules: package.json | test-tools
	npm install --silent
	@touch $@

# Debian 12 has no llama.cpp. Without it, the tests of the real server are skipped.
.cache/llama:
	-command -v llama-server || micromamba create -q -y -p $(abspath $@) -c conda-forge 'llama.cpp=*=cpu*'
