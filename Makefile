CARGO ?= cargo
PREFIX ?= /usr/local

# zsh and dash leave the ~ of PREFIX=~/.local as it is.
with_home = $(if $(filter ~ ~/%,$(firstword $1)),$(HOME)$(subst ^~,,^$1),$1)
ROOT = $(call with_home,$(DESTDIR))$(call with_home,$(PREFIX))
BIN = $(ROOT)/bin/2048
SHARE = $(ROOT)/share
MAN = $(SHARE)/man/man6/2048.6
BASH = $(SHARE)/bash-completion/completions/2048
ZSH = $(SHARE)/zsh/site-functions/_2048
FISH = $(SHARE)/fish/vendor_completions.d/2048.fish

# Takes a mode, a file and where it goes. macOS's install can't make the folders itself.
install_file = (umask 022 && mkdir -p "$$(dirname "$3")") && install -m $1 "$2" "$3" && \
    echo "Installed $3"

SOURCES = Cargo.toml Cargo.lock ascii_art.txt $(shell find src -type f)
RUST_NEEDED = $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
NETWORKS ?= $(basename $(notdir $(wildcard src/solver/weights/*.bin)))

.PHONY: build run test lint compare bench weights install install-bin uninstall clean tools

build: 2048

# A real file target, so that `sudo make install` after `make` needs no cargo. Cargo's settings
# decide where the binary is, so its path is taken from Cargo's JSON.
2048: $(SOURCES)
	@$(MAKE) --no-print-directory tools
	@json=$$($(CARGO) build --release --locked --message-format json-render-diagnostics) && \
	path=$$(printf '%s\n' "$$json" | sed -n 's/.*"executable":"\(.*\)","fresh".*/\1/p' | \
	    sed 's/\\"/"/g' | tail -n 1) && \
	rm -f $@ && cp "$$(printf '%b' "$$path")" $@

run: 2048
	./2048 $(ARGS)

# Many tests only wait for the program, so it pays to run more of them at once than there are cores.
RUST_TEST_THREADS ?= 8
test: tools
	RUST_TEST_THREADS=$(RUST_TEST_THREADS) $(CARGO) test --locked

lint: tools
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(CARGO) clippy --locked --no-default-features -- -D warnings

compare: 2048
	@test -n "$(REF)" || { echo "Name the C binary: make compare REF=path/to/2048" >&2; exit 2; }
	@./2048 compare --reference $(if $(GAMES),--games "$(GAMES)") "$(REF)"

bench: tools
	PEER="$(call with_home,$(PEER))" $(CARGO) bench --locked --quiet --bench pace

weights:
	for network in $(NETWORKS); do \
	    $(CARGO) run --release --locked --no-default-features --example train -- \
	    src/solver/weights/$$network.bin || exit 1; done

# The binary writes its own man page and completions. They go to a temporary folder first, so that
# a binary which can't run here installs nothing.
install: 2048
	@made=$$(mktemp -d) && trap 'rm -rf "$$made"' EXIT && \
	for what in man bash zsh fish; do ./2048 generate $$what > "$$made/$$what" || { \
	    echo "./2048 could not write its man page and completions, so nothing was installed." >&2; \
	    echo "If it was built for another machine, use make install-bin." >&2; exit 1; }; done && \
	$(call install_file,755,2048,$(BIN)) && \
	$(call install_file,644,$$made/man,$(MAN)) && \
	$(call install_file,644,$$made/bash,$(BASH)) && \
	$(call install_file,644,$$made/zsh,$(ZSH)) && \
	$(call install_file,644,$$made/fish,$(FISH))

# The binary alone, without running it.
install-bin: 2048
	@$(call install_file,755,2048,$(BIN))

uninstall:
	rm -f "$(BIN)" "$(MAN)" "$(BASH)" "$(ZSH)" "$(FISH)"

# The player's files stay.
clean:
	rm -f 2048
	$(CARGO) clean

# Says what to install, where cargo would fail with pages from the linker.
tools:
	@found=$$($(CARGO) --version 2>/dev/null | sed -n 's/^cargo 1\.\([0-9]*\).*/\1/p'); \
	needed=$(RUST_NEEDED); \
	if [ "$${found:-0}" -ge "$${needed##1.}" ]; then exit 0; \
	elif [ -n "$$SUDO_USER" ]; then echo "Run make first, without sudo, and then sudo make install."; \
	elif [ -z "$$found" ]; then echo "Rust is missing. Install it from https://rustup.rs"; \
	else echo "Rust $$needed or later is needed, and this is 1.$$found."; \
	    echo "Run rustup update, or install Rust from https://rustup.rs"; fi >&2; exit 1
	@if ! command -v $(firstword $(CC)) >/dev/null; then missing="A C compiler is"; \
	elif ! echo 'int main(void) { return ERR; }' | $(CC) $$(pkg-config --cflags ncursesw 2>/dev/null) \
	    -include ncurses.h -fsyntax-only -x c - 2>/dev/null; then missing="The ncurses headers are"; \
	else exit 0; fi; \
	has() { command -v $$1 >/dev/null; }; \
	if [ "$$(uname)" = Darwin ]; then fix="xcode-select --install"; \
	elif has apt-get; then fix="sudo apt-get install build-essential libncurses-dev"; \
	elif has dnf; then fix="sudo dnf install gcc ncurses-devel"; \
	elif has pacman; then fix="sudo pacman -S base-devel ncurses"; \
	elif has zypper; then fix="sudo zypper install gcc ncurses-devel"; \
	elif has apk; then fix="sudo apk add build-base ncurses-dev ncurses-static"; \
	else fix="your system's packages for a C compiler and ncurses development"; fi; \
	echo "$$missing missing. Install with: $$fix" >&2; exit 1
