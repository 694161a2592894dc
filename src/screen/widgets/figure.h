/* Values as they are printed: decimals that suit them, and a size that fits. */
#ifndef SCREEN_WIDGETS_FIGURE_H
#define SCREEN_WIDGETS_FIGURE_H

#include "screen/widgets/class.h"

enum { VITR_FIGURE_SIZE = 256 };

/* Start with the user's `decimals`, or -1. */
typedef struct vitr_notation {
	int decimals;
	int most_seen; /* so that 21.0 between 20.9 and 21.1 keeps its point */
} vitr_notation;

#define VITR_DECIMALS_KEY \
	{ \
		"decimals", VITR_KEY_INTEGER, \
			.max = 10, \
			.help = "Digits after the point; by default they suit the value." \
	}
#define VITR_UNIT_KEY \
	{ \
		"unit", VITR_KEY_TEXT, VITR_KEY_LIVE, .help = "Follows the value." \
	}

vitr_notation vitr_notation_read(const vitr_spec *spec);

/* Those that suit a finite number, whatever the user asked for. */
int vitr_notation_decimals(vitr_notation *notation, double number);

/* A NaN is a dash. */
void vitr_notation_print(vitr_notation *notation, char text[VITR_FIGURE_SIZE], double number,
			 locale_t locale);

/* Prints any value. Returns it as a number, or NAN: "007" and dates are text. */
double vitr_notation_show(vitr_notation *notation, char text[VITR_FIGURE_SIZE],
			  vitr_reading reading, locale_t locale);

/* Three digits and M, G or T. Empty for what is too small or too large for those. */
void vitr_print_brief(char text[32], double number, locale_t locale);

/* Adds a unit, with a space unless it is a sign such as % or °. */
void vitr_append_unit(char text[VITR_FIGURE_SIZE], const char *unit);

/* A large value, and a smaller unit on its baseline. */
typedef struct vitr_figure {
	char text[VITR_FIGURE_SIZE];
	const char *unit;
	char brief[32]; /* such as 9.88T, for when the text would be too small to read; or empty */
	/* The size only shrinks while the room is the same, so that it does not pump. */
	float room, wanted_size, size;
	float text_width, width;
	size_t fitted_length;
	bool cut, shortened;
} vitr_figure;

/* Cuts what is too long. */
void vitr_figure_set(vitr_figure *figure, const char *text);

/* These two go by the cell alone, so that neighbours of any type match. */
float vitr_figure_size(const vitr_widget *widget);
/* For a figure that has `below` pixels of something else under it. */
float vitr_figure_baseline(const vitr_widget *widget, float below);

/* Works out `size` and `width`. */
void vitr_figure_fit(vitr_figure *figure, const vitr_widget *widget, float size, float room);
void vitr_figure_draw(const vitr_figure *figure, const vitr_widget *widget, float x, float baseline,
		      vitr_color color);

#endif
