# Prints "file:line: cause" for each break of the layering, and fails if there is one.
# Give it C files by their paths from the top of the source tree.

BEGIN {
	count = split("late base vertex asset text gpu canvas scene display input renderer " \
		      "data screen remote cli", folders)
	for (i = 1; i <= count; i++)
		rank[folders[i]] = i
	last_of_library = rank["renderer"]
}

function fault(cause) {
	print FILENAME ":" FNR ": " cause
	failed = 1
}

function only_in(owner, what) {
	if (folder != owner)
		fault("only src/" owner " may use " what)
}

# The line without its comments and, unless it is an #include, its strings.
function code_of(line,    code, token) {
	while (line != "") {
		if (in_comment) {
			if (!match(line, /\*\//))
				return code
			in_comment = 0
		} else {
			if (!match(line, /\/\*|\/\/|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/))
				return code line
			token = substr(line, RSTART, RLENGTH)
			code = code substr(line, 1, RSTART - 1)
			if (token == "//")
				return code
			in_comment = token == "/*"
			if (!in_comment && $0 ~ /^[ \t]*#[ \t]*include/)
				code = code token
		}
		line = substr(line, RSTART + RLENGTH)
	}
	return code
}

function check_folder(other) {
	# src/late is all inline, so the program that includes it uses nothing of the library's.
	if (!(other in rank) || other == folder || (other == "late" && folder in rank))
		return
	if (!(folder in rank) || (rank[folder] > last_of_library && rank[other] <= last_of_library))
		fault("src/" other " is private; include <vitrine/...>")
	else if (rank[other] > rank[folder] || (folder == "scene" && other == "canvas"))
		fault("src/" folder " may not include src/" other)
}

function check_include(header) {
	if (header ~ /\.\.\//)
		fault("a path with .. hides its folder")
	else if (header ~ /^(GL|GLES[0-9]*)\//)
		only_in("gpu", "GL")
	else if (header ~ /^(EGL\/|(lib)?drm[\/_.]|xf86drm|gbm\.h)/)
		only_in("display", "libdrm, GBM and EGL")
	else if (header ~ /^(libinput\.h|xkbcommon\/)/)
		only_in("input", "libinput and xkbcommon")
	sub(/^src\//, "", header)
	if (sub(/\/.*/, "", header))
		check_folder(header)
}

FNR == 1 {
	in_comment = 0
	split(FILENAME, path, "/")
	folder = path[1] == "src" ? path[2] : path[1]
	if (path[1] == "src" && !(folder in rank))
		fault("src/" folder " has no place in the order of folders")
}

{
	code = " " code_of($0)
	if (sub(/^[ \t]*#[ \t]*include[ \t]*[<"]/, "", code) && sub(/[>"].*/, "", code))
		check_include(code)
	else if (code ~ /[^A-Za-z0-9_]gl[A-Z][A-Za-z0-9]* *\(/)
		only_in("gpu", "GL")
	else if (code ~ /[^A-Za-z0-9_](egl[A-Z]|drm[A-Z]|gbm_)[A-Za-z0-9_]* *\(/)
		only_in("display", "libdrm, GBM and EGL")
}

END { exit failed }
