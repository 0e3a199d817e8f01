# `make run` and `make test` install what they need. See README.md.

BUILD_PACKAGES = libcmark-gfm-dev libcmark-gfm-extensions-dev libyaml-dev libxxhash-dev libmd-dev \
	libmicrohttpd-dev libcurl4-openssl-dev libc-ares-dev libpsl-dev libidn2-dev openssh-client git tzdata
TEST_PACKAGES = python3 python3-venv libnss-wrapper libpam-wrapper libwrap0 libcap2 openssl git dnsmasq-base \
	libacl1 libhiredis0.14 libmemcached11 libmemcachedutil2 libncursesw6 libpam0g libpcre2-posix3 libaprutil1 \
	chromium fonts-noto-cjk libjs-katex libvips-tools
TEST_SERVERS = vsftpd openssh-server proftpd-core proftpd-mod-crypto nginx apache2-bin

APUS = .build/release/apus
VENV = .build/venv
SWIFT_FLAGS =
BENCH_FLAGS =
SWIFT_CODE = Package.swift Sources Tests

.PHONY: build run test bench-deploy lint format build-packages test-tools

build: build-packages
	swift build -c release $(SWIFT_FLAGS)

run: build
	$(APUS) deploy local
	@echo "To preview the blog, run '$(APUS) serve' and open http://127.0.0.1:4000/"

test: build test-tools
	swift test $(SWIFT_FLAGS)
	APUS=$(APUS) $(VENV)/bin/pytest -q

# Needs rclone 1.66 or newer, on PATH or named by RCLONE. BENCH_FLAGS=--memory measures memory instead.
bench-deploy: build test-tools
	PYTHONPATH=Tests/EndToEnd $(VENV)/bin/python Benchmarks/deploy_speed.py $(APUS) $(BENCH_FLAGS)

lint: test-tools
	swift format lint --strict --recursive --parallel $(SWIFT_CODE)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

format: test-tools
	swift format --in-place --recursive --parallel $(SWIFT_CODE)
	$(VENV)/bin/ruff format .

build-packages:
	@Scripts/install-packages.sh $(BUILD_PACKAGES)

test-tools:
	@Scripts/install-packages.sh $(TEST_PACKAGES)
	@Scripts/unpack-servers.sh $(TEST_SERVERS)
	@Scripts/install-s3-server.sh
	@cmp -s Tests/requirements.txt $(VENV)/requirements.txt || { \
		/usr/bin/python3 -m venv $(VENV) && $(VENV)/bin/pip install -q -r Tests/requirements.txt && \
		cp Tests/requirements.txt $(VENV)/; }
