/* An OBJ's library of materials. assimp skips the options that tile a map, so they are kept here.
 */
#include "asset/import/convert.h"

typedef struct mtl_reader {
	converter *converter;
	vitr_bytes material; /* its name */
} mtl_reader;

static void take_pair(vitr_bytes *rest, float pair[2])
{
	vitr_bytes ahead = *rest, word;
	for (int i = 0; i < 2 && take_word(&ahead, &word) && looks_like_number(word); i++) {
		pair[i] = (float)number_in(word);
		*rest = ahead;
	}
}

static void note_tiling(const mtl_reader *reader, vitr_bytes rest)
{
	float tiling[4] = { 0, 0, 1, 1 };
	bool tiled = false;
	for (vitr_bytes word; take_word(&rest, &word);) {
		if (!is_word(word, "-o") && !is_word(word, "-s"))
			continue;
		take_pair(&rest, is_word(word, "-o") ? tiling : tiling + 2);
		tiled = true;
	}
	if (tiled)
		json_object_setn_new_nocheck(reader->converter->tilings,
					     (const char *)reader->material.data,
					     reader->material.size, numbers_of(tiling, 4));
}

static void write_line(void *user, vitr_bytes line, size_t number, FILE *out)
{
	(void)number;
	mtl_reader *reader = user;
	vitr_bytes rest = line, keyword;
	take_word(&rest, &keyword);
	if (is_word(keyword, "newmtl"))
		reader->material = rest;
	else if (is_word(keyword, "map_Kd") && reader->material.data)
		note_tiling(reader, rest);
	fwrite(line.data, 1, line.size, out);
}

void mend_mtl(converter *c, vitr_bytes *text)
{
	rewrite_lines(text, write_line, &(mtl_reader){ .converter = c });
}
