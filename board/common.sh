# shellcheck shell=bash
# What ./bootstrap and the scripts here share. They run these from the top of the source tree.

say() { echo "${0##*/}: $*" >&2; }
die() { say "$@"; exit 1; }

# Prints the packages of each job named, one a line.
packages_for() {
	awk -v jobs=" $* " 'index(jobs, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
		board/packages.txt | sort -u
}

# Prints nothing until apt has fetched its lists.
debian_mirror() {
	# shellcheck disable=SC2016 # $(REPO_URI) is apt's syntax
	apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

debian_suite() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

installed_packages() {
	dpkg-query --show --showformat '${db:Status-Status} ${Architecture} ${Package}\n' |
		awk -v native="$(dpkg --print-architecture)" \
			'$1 == "installed" && ($2 == native || $2 == "all") { print $3 }' | sort -u
}

run_apt() {
	local sudo=()
	((EUID == 0)) || sudo=(sudo)
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
		apt-get --quiet --option DPkg::Lock::Timeout=600 "$@" >&2
}

# One unreachable source of other software must not stop us.
update_package_lists() { run_apt update || say "going on with the package lists that apt has"; }

# Installs what each job named needs and the machine lacks.
install_packages() {
	local wanted missing
	wanted=$(packages_for "$@")
	if ! command -v dpkg-query >/dev/null; then
		say "this is not Debian; install the equivalents of: ${wanted//$'\n'/ }"
		return
	fi
	mapfile -t missing < <(comm -23 <(echo "$wanted") <(installed_packages))
	((${#missing[@]})) || return 0
	say "installing ${missing[*]}"
	local install=(install --yes --no-install-recommends "${missing[@]}")
	((EUID == 0)) || command -v sudo >/dev/null ||
		die "there is no sudo here; as root, run: apt-get ${install[*]}"
	update_package_lists
	run_apt "${install[@]}" || die "the packages could not be installed"
	# What configure found is now out of date.
	[[ ! -e configure ]] || touch configure
}

# For jobs that download from the machine's mirror.
require_package_lists() {
	[[ $(debian_mirror) ]] || update_package_lists
	[[ $(debian_mirror) ]] || die "apt knows no Debian mirror"
}

# make_root SUITE TARGET [MMDEBSTRAP-OPTION]...: a minimal Debian, from the machine's mirror.
make_root() {
	require_package_lists
	mmdebstrap --variant=apt --dpkgopt=force-unsafe-io --aptopt='Dpkg::Use-Pty "0"' "${@:3}" \
		"$1" "$2" "$(debian_mirror)"
}

# configure_in FOLDER [OPTION]...: once configured, a folder keeps itself up to date.
configure_in() {
	local folder=$1 top=$PWD
	shift
	[[ -e configure && -e Makefile.in ]] || autoreconf --install
	[[ -e $folder/Makefile ]] && return
	mkdir -p "$folder"
	# A relative path keeps the compiler's arguments, and so ccache's keys, the same in any clone.
	(cd "$folder" && "$(realpath --relative-to=. "$top")/configure" --quiet "$@")
}

# make_in FOLDER [ARGUMENT]...
make_in() {
	make --silent --no-print-directory --jobs "$(nproc)" LIBTOOLFLAGS=--silent -C "$@"
}

# Debian's ccache stands in for each compiler from this folder.
PATH=/usr/lib/ccache:$PATH
# Left alone, configure picks bash, in which libtool takes twice as long as in dash.
export CONFIG_SHELL=/bin/sh
