# shellcheck shell=bash
# Completion for vitrine(1). Commands and options come from the program's own help.

_vitrine_words() {
	case $2 in
	--quality) echo low medium high auto ;;
	--tonemap) echo neutral aces none ;;
	--rotate) echo 0 90 180 270 ;;
	--rgb-range) echo full limited auto ;;
	--up) echo x y z -x -y -z ;;
	--environment) echo studio none ;;
	--background) echo transparent environment ;;
	--output) [[ ${COMP_WORDS[1]} != show ]] || "$1" displays | sed -n 's/^  \([^ :]*\):.*/\1/p' ;;
	esac
}

_vitrine() {
	local program=$1 word=$2 before=$3 words
	if ((COMP_CWORD == 1)); then
		words="--help --version $("$program" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
	elif [[ $word == -* && $before != --up ]]; then
		words=$("$program" "${COMP_WORDS[1]}" --help | sed -n 's/^  ....\(--[a-z-]*\).*/\1/p')
	else
		words=$(_vitrine_words "$program" "$before")
	fi 2>/dev/null
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _vitrine vitrine
