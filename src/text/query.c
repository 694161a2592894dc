#include "text/query.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "text/style.h"

static bool add_string(FcPattern *query, const char *property, const char *value)
{
	return FcPatternAddString(query, property, (const FcChar8 *)value);
}

static bool is_generic(const char *family)
{
	static const char *const generics[] = { "sans-serif", "sans",	 "serif",  "monospace",
						"mono",	      "cursive", "fantasy" };
	for (size_t i = 0; i < VITR_COUNT(generics); i++)
		if (strcasecmp(family, generics[i]) == 0)
			return true;
	return false;
}

/* Stops at a generic family: fontconfig would rank any later name above what that stands for. */
static bool add_families(FcPattern *query, const char *wanted)
{
	char families[VITR_FAMILY_BYTES + 32], family[VITR_FAMILY_BYTES];
	snprintf(families, sizeof(families), "%s,Inter,sans-serif", wanted);
	const char *list = families, *item;
	do {
		size_t length = vitr_style_next_item(&list, &item, " \t\n\"'");
		snprintf(family, sizeof(family), "%.*s", (int)length, item);
		if (!add_string(query, FC_FAMILY, family))
			return false;
		/* Its name from version 4 on. */
		if (strcasecmp(family, "Inter") == 0 &&
		    !add_string(query, FC_FAMILY, "Inter Variable"))
			return false;
	} while (!is_generic(family));
	return true;
}

/* Fontconfig knows Chinese by its region, and other languages by their first subtag. */
static bool add_language(FcPattern *query, const char *tag)
{
	char language[VITR_LANGUAGE_BYTES];
	snprintf(language, sizeof(language), "%.*s", (int)strcspn(tag, "-_.@"), tag);
	if (strcasecmp(language, "zh") != 0)
		return !*language || add_string(query, FC_LANG, language);
	if (strcasestr(tag, "hans"))
		return add_string(query, FC_LANG, "zh-cn");
	if (strcasestr(tag, "hk") || strcasestr(tag, "mo"))
		return add_string(query, FC_LANG, "zh-hk");
	bool traditional = strcasestr(tag, "hant") || strcasestr(tag, "tw");
	return add_string(query, FC_LANG, traditional ? "zh-tw" : "zh-cn");
}

FcPattern *vitr_query_create(const vitr_catalog *catalog, const vitr_text_style *style)
{
	FcPattern *query = FcPatternCreate();
	if (!query)
		return NULL;
	if (!add_families(query, style->family) || !add_language(query, style->language) ||
	    !FcPatternAddDouble(query, FC_WEIGHT, FcWeightFromOpenTypeDouble(style->weight)) ||
	    !FcPatternAddInteger(query, FC_SLANT,
				 style->italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN) ||
	    !FcPatternAddBool(query, FC_VARIABLE, FcDontCare) ||
	    !FcConfigSubstitute(catalog->config, query, FcMatchPattern)) {
		FcPatternDestroy(query);
		return NULL;
	}
	FcDefaultSubstitute(query);
	/* An added font should win over the machine's copy of it, even if that is newer. */
	if (vitr_catalog_added_count(catalog) > 0)
		FcPatternDel(query, FC_FONTVERSION);
	return query;
}

/* Added fonts come first, and so win ties. */
static int list_sets(const vitr_catalog *catalog, FcFontSet *sets[2])
{
	sets[0] = FcConfigGetFonts(catalog->config, FcSetApplication);
	sets[1] = FcConfigGetFonts(catalog->config, FcSetSystem);
	return 2;
}

FcPattern *vitr_query_best(const vitr_catalog *catalog, FcPattern *query)
{
	FcFontSet *sets[2];
	FcResult result;
	return FcFontSetMatch(catalog->config, sets, list_sets(catalog, sets), query, &result);
}

FcFontSet *vitr_query_sort(const vitr_catalog *catalog, FcPattern *query)
{
	FcFontSet *sets[2];
	FcResult result;
	/* Trimming is slow, and could drop a colour font whose characters plain ones have. */
	return FcFontSetSort(catalog->config, sets, list_sets(catalog, sets), query, FcFalse, NULL,
			     &result);
}

static bool flag_of(const FcPattern *font, const char *property)
{
	FcBool value;
	return FcPatternGetBool(font, property, 0, &value) == FcResultMatch && value;
}

bool vitr_query_is_color(const FcPattern *font)
{
	return flag_of(font, FC_COLOR);
}

static double heaviest_weight(const FcPattern *font)
{
	double lightest, heaviest = FC_WEIGHT_REGULAR;
	FcRange *range;
	if (FcPatternGetRange(font, FC_WEIGHT, 0, &range) == FcResultMatch)
		FcRangeGetDouble(range, &lightest, &heaviest);
	else
		FcPatternGetDouble(font, FC_WEIGHT, 0, &heaviest);
	return heaviest;
}

vitr_face_desc vitr_query_describe(const FcPattern *font, int weight, bool italic)
{
	vitr_face_desc desc = { .file = "" };
	FcChar8 *file;
	if (FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch)
		desc.file = (const char *)file;
	FcPatternGetInteger(font, FC_INDEX, 0, &desc.index);
	if (desc.index >> 16 || flag_of(font, FC_VARIABLE))
		desc.weight = weight;
	if (vitr_query_is_color(font))
		return desc;

	/* The machine's rules may have relabelled a match as bold or oblique, for us to fake. */
	int slant = FC_SLANT_ROMAN;
	FcMatrix *matrix;
	FcPatternGetInteger(font, FC_SLANT, 0, &slant);
	bool sheared =
		FcPatternGetMatrix(font, FC_MATRIX, 0, &matrix) == FcResultMatch && matrix->xy != 0;
	desc.slant = italic && (slant == FC_SLANT_ROMAN || sheared);
	desc.embolden = weight >= 600 &&
			(heaviest_weight(font) <= FC_WEIGHT_MEDIUM || flag_of(font, FC_EMBOLDEN));
	return desc;
}
