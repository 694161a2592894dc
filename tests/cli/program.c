#include "cli/program.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const float square_corners[] = { -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0 };

static const char square_gltf[] =
	"{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"KHR_materials_unlit\"],\n"
	" \"scene\": 0, \"scenes\": [{\"nodes\": [0, 1]}],\n"
	" \"nodes\": [{\"mesh\": 0}, {\"camera\": 0, \"translation\": [1, 0, 4]}],\n"
	" \"cameras\": [{\"name\": \"Side\", \"type\": \"perspective\",\n"
	"   \"perspective\": {\"yfov\": 1.5707963, \"znear\": 0.1}}],\n"
	" \"meshes\": [{\"primitives\": [\n"
	"   {\"attributes\": {\"POSITION\": 0}, \"mode\": 5, \"material\": 0}]}],\n"
	" \"materials\": [{\"doubleSided\": true, \"extensions\": {\"KHR_materials_unlit\": {}},\n"
	"   \"pbrMetallicRoughness\": {\"baseColorFactor\": [1, 0, 0, 1]}}],\n"
	" \"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\",\n"
	"   \"count\": 4, \"min\": [-1, -1, 0], \"max\": [1, 1, 0]}],\n"
	" \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 48}],\n"
	" \"buffers\": [{\"uri\": \"square.bin\", \"byteLength\": 48}]}\n";

static void write_bytes(const char *path, const void *bytes, size_t size)
{
	FILE *file = fopen(path, "we");
	ck_assert_ptr_nonnull(file);
	ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
	ck_assert_int_eq(fclose(file), 0);
}

void write_text(const char *path, const char *text)
{
	write_bytes(path, text, strlen(text));
}

static void read_text(const char *path, char *text, size_t size)
{
	FILE *file = fopen(path, "re");
	ck_assert_ptr_nonnull(file);
	text[fread(text, 1, size - 1, file)] = '\0';
	fclose(file);
}

void enter_new_folder(void)
{
	char path[PATH_MAX];
	ck_assert_ptr_nonnull(realpath(getenv("VITRINE_BUILD") ?: "build", path));
	setenv("VITRINE_BUILD", path, 1);
	ck_assert_ptr_nonnull(realpath(source_path("."), path));
	setenv("VITRINE_SOURCE", path, 1);

	snprintf(path, sizeof(path), "%s", scratch_path("XXXXXX"));
	ck_assert_ptr_nonnull(mkdtemp(path));
	ck_assert_int_eq(chdir(path), 0);
	write_text("square.gltf", square_gltf);
	write_bytes("square.bin", square_corners, sizeof(square_corners));
}

int run_shell(const char *command)
{
	int status = system(command); /* NOLINT(cert-env33-c): the tests type what a user would */
	ck_assert_msg(WIFEXITED(status), "%s: ended by a signal", command);
	return WEXITSTATUS(status);
}

const outcome *run_vitrine(const char *arguments)
{
	static outcome result;
	char command[1024];
	snprintf(command, sizeof(command), "exec \"$VITRINE_BUILD/vitrine\" >../out 2>../err %s",
		 arguments);
	result.status = run_shell(command);
	read_text("../out", result.out, sizeof(result.out));
	read_text("../err", result.err, sizeof(result.err));
	return &result;
}

const outcome *run_vitrine_cleanly(const char *arguments)
{
	const outcome *result = run_vitrine(arguments);
	ck_assert_msg(result->status == 0 && !*result->err, "%s: status %d: %.2000s", arguments,
		      result->status, result->err);
	return result;
}
