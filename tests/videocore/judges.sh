# shellcheck shell=bash
# shellcheck disable=SC2154 # the caller sets `here`, `gpu` and `programs`
# What check and check-dashboard share. A judge fails, and says why, or prints a short figure.

# v3d says so when it halves a large shader's threads, which is no fault.
# Three 32-bit indices are how src/gpu/trial.c asks vc4 whether it holds a shader.
harmless='^swap$|^Falling back to strategy| at [24] threads\.$'
harmless+='|^Fallback conversion for [23] uint indices$'
# material.glsl fills a struct a few fields at a time.
harmless+="|warning: .s' used uninitialized"

# What a driver says of slow paths and skipped draws, which is all that goes to stderr.
complaints() { # PROGRAM ARGUMENT...
	{ VC4_DEBUG=perf V3D_DEBUG=perf "$here/on-videocore" "$gpu" "$programs/$1" "${@:2}" >/dev/null; } 2>&1 ||
		echo "exit status $?"
}

is_silent() { # PROGRAM ARGUMENT...
	local said
	said=$(complaints "$@" | grep -Ev "$harmless")
	[[ -z $said ]] || fail "$(head -n 20 <<<"$said")"
}

# Mesa converts attributes and indices with no warning, so this breaks on the functions that do it.
converts_nothing() { # PROGRAM ARGUMENT...
	local log
	log=$("$here/on-videocore" "$gpu" gdb -nx -batch -iex 'set debuginfod enabled off' \
		-ex 'set breakpoint pending on' -ex 'set disable-randomization off' \
		-ex 'break u_vbuf_translate_begin' -ex 'break util_primconvert_draw_vbo' \
		-ex run -ex 'info breakpoints' \
		--args "$programs/$1" "${@:2}" 2>&1)
	[[ $log == *'exited normally'* && $log != *'<PENDING>'* ]] || fail "$(tail <<<"$log")"
}

is_caught() { # WORDS JUDGE ARGUMENT...
	local details
	! details=$("${@:2}" 2>&1) || fail "it passed"
	[[ $details == *"$1"* ]] || fail "it failed without \"$1\": $details"
}

expect() { # CLAIM JUDGE [ARGUMENT]...
	local details
	if details=$("${@:2}" 2>&1); then
		echo "ok: $gpu: $1${details:+ ($details)}"
	else
		printf 'FAILED: %s: %s\n%s\n' "$gpu" "$1" "$details"
	fi
}

# Passes on what `expect` printed, and fails if any claim did.
sum_up() {
	tee "$scratch/results"
	awk '/^ok:/ { passed++ } /^FAILED:/ { failed++ }
		END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 }' "$scratch/results"
}
