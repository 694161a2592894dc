# shellcheck shell=bash
# What the project's own tests share. `make check` sets VITRINE_SOURCE, VITRINE_BUILD and CC.
set -euo pipefail
export LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
	echo "$*" >&2
	exit 1
}

# CC and CFLAGS may each hold several words.
compile() {
	local command
	read -ra command <<<"$CC $CFLAGS"
	"${command[@]}" "$@"
}
