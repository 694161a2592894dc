#include "asset/import.h"

#include <strings.h>
#include <unistd.h>

#include "asset/gltf_child.h"
#include "asset/sniff.h"

struct vitr_model_format {
	const char *name;
	const char *extensions[2];
	const char *kind; /* as vitr_sniff() says it */
	bool is_cad;	  /* surfaces, which only a CAD kernel can turn into triangles */
};

static const vitr_model_format formats[] = {
	{ "STL", { "stl" }, "an STL model", false },
	{ "OBJ", { "obj" }, NULL, false },
	{ "PLY", { "ply" }, "a PLY model", false },
	{ "FBX", { "fbx" }, "an FBX model", false },
	{ "3MF", { "3mf" }, NULL, false },
	{ "STEP", { "step", "stp" }, "a STEP model", true },
	{ "IGES", { "iges", "igs" }, "an IGES model", true },
};

static const vitr_model_format *format_named_by(const char *path)
{
	const char *dot = strrchr(path, '.');
	for (size_t i = 0; dot && i < VITR_COUNT(formats); i++)
		for (size_t k = 0; k < 2 && formats[i].extensions[k]; k++)
			if (strcasecmp(dot + 1, formats[i].extensions[k]) == 0)
				return &formats[i];
	return NULL;
}

const vitr_model_format *vitr_import_format_of(const char *path)
{
	struct stat status;
	uint8_t head[256];
	int fd = vitr_file_open(path, &status, NULL);
	if (fd < 0)
		return NULL;
	ssize_t got = read(fd, head, sizeof(head));
	close(fd);
	if (got < 0 || vitr_starts_with(head, (size_t)got, "glTF"))
		return NULL;
	const char *kind = vitr_is_binary_stl(head, (uint64_t)status.st_size)
				   ? formats[0].kind
				   : vitr_sniff(head, (size_t)got);
	for (size_t i = 0; kind && i < VITR_COUNT(formats); i++)
		if (formats[i].kind && strcmp(kind, formats[i].kind) == 0)
			return &formats[i];
	/* What a failed download leaves is best explained by the glTF reader. */
	bool is_stand_in = kind && (strstr(kind, "Git LFS") || strstr(kind, "HTML"));
	return is_stand_in ? NULL : format_named_by(path);
}

static bool receive(vitr_gltf_child *child, vitr_bytes *text, vitr_up_axis *up)
{
	vitr_gltf *gltf = child->gltf;
	vitr_bytes axis;
	if (!vitr_gltf_child_receive(child, gltf->root, VITR_COST_FILE_BYTES, &axis))
		return false;
	if (axis.size == 1 && axis.data[0] > VITR_UP_AUTO && axis.data[0] <= VITR_UP_MINUS_Z)
		*up = axis.data[0];
	return vitr_gltf_child_receive(child, gltf->root, VITR_COST_FILE_BYTES, text) &&
	       vitr_gltf_child_receive(child, gltf->root, VITR_COST_FILE_BYTES,
				       &gltf->binary_chunk);
}

bool vitr_import_convert(vitr_gltf *gltf, const vitr_model_format *format, vitr_bytes *text,
			 vitr_up_axis *up)
{
	if (format->is_cad)
		return vitr_json_fail(gltf->root,
				      "%s holds surfaces, not triangles, and is not read; export "
				      "glTF or STL from your CAD program, or install gmsh and run "
				      "`gmsh part.%s -2 -clcurv 40 -o part.stl`",
				      format->name, format->extensions[0]);
	vitr_error error;
	struct stat status;
	int fd = vitr_file_open(gltf->faults->path, &status, &error);
	if (fd < 0) {
		vitr_faults_add(gltf->faults, &error);
		return false;
	}
	vitr_gltf_child child = { gltf, VITR_IMPORT_MODULE, "assimp", format->name,
				  .arguments = { format->extensions[0], gltf->faults->path } };
	bool ok = vitr_gltf_child_start(&child, gltf->root, fd);
	if (ok) {
		ok = receive(&child, text, up);
		vitr_gltf_child_end(&child, ok);
	}
	close(fd);
	return ok;
}
