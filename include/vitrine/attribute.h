/*
 * The macros that turn a table of attributes and a list of fields into a C struct, its checks, the
 * descriptors that GL is given and the GLSL that reads it. <vitrine/vertex.h> uses them for the
 * built-in formats; a program uses them for its own:
 *
 *	VITR_DEFINE_ATTRIBUTE(heat, 1, float);
 *	#define SENSOR(X, T) X(T, position, float, 3, false) X(T, heat, float, 1, false)
 *	VITR_DEFINE_FORMAT(sensor, SENSOR, 16);
 *
 * That gives `struct sensor`, `sensor_format`, and `float vitr_heat()` in the vertex shader.
 */
#ifndef VITRINE_ATTRIBUTE_H
#define VITRINE_ATTRIBUTE_H

#include <assert.h>
#include <vitrine/array.h>

enum { VITR_MAX_LOCATIONS = 8 }; /* all that VideoCore IV has */

typedef struct vitr_attribute {
	const char *name;
	unsigned location;
	const char *glsl_type; /* float, vec2, vec3 or vec4 */
	const char *decoder;   /* GLSL functions that read the input, which is named a_NAME */
} vitr_attribute;

typedef struct vitr_field {
	const vitr_attribute *attribute;
	vitr_type type;
	unsigned count; /* components stored; those missing read 0, 0, 0, 1 */
	unsigned offset;
	bool normalized;
} vitr_field;

typedef struct vitr_format {
	const char *name;
	const vitr_field *fields;
	unsigned field_count;
	unsigned stride;
} vitr_format;

/* The bits of a half float. VideoCore IV converts these on the CPU at every draw. */
typedef uint16_t vitr_half;

/* An attribute that shaders read, as it is stored, with vitr_NAME(). */
#define VITR_DEFINE_ATTRIBUTE(name, location, glsl) \
	VITR_DEFINE_ENCODED_ATTRIBUTE(name, location, glsl, VITR_PLAIN_DECODER(name, glsl))

/* An attribute that brings its own decoder, as a string of GLSL. */
#define VITR_DEFINE_ENCODED_ATTRIBUTE(name, location, glsl, decoder) \
	enum { VITR_LOCATION_##name = (location), VITR_WIDTH_##name = VITR_WIDTH_OF_##glsl }; \
	__attribute__((unused)) static const vitr_attribute vitr_attribute_##name = { \
		#name, location, #glsl, decoder \
	}; \
	static_assert((unsigned)(location) < VITR_MAX_LOCATIONS, #name ": locations are 0 to 7")

#define VITR_PLAIN_DECODER(name, glsl) #glsl " vitr_" #name "() { return a_" #name "; }\n"

/* FIELDS(X, T) is a list of X(T, attribute, C type, count, normalized). */
#define VITR_DEFINE_FORMAT(T, FIELDS, size) \
	typedef struct T { \
		FIELDS(VITR_AS_MEMBER, T) \
	} T; \
	static const vitr_field T##_fields[] = { FIELDS(VITR_AS_FIELD, T) }; \
	__attribute__((unused)) static const vitr_format T##_format = { \
		#T, T##_fields, sizeof(T##_fields) / sizeof(vitr_field), sizeof(T) \
	}; \
	FIELDS(VITR_AS_CHECK, T) \
	static_assert((0 FIELDS(VITR_AS_SUM, T)) == (0 FIELDS(VITR_AS_UNION, T)), \
		      #T " has two attributes at one location"); \
	static_assert(sizeof(T) % 4 == 0, #T " is not a multiple of 4 bytes"); \
	static_assert(sizeof(T) == (size), #T " is not " #size " bytes")

/* The rest serves the macros above. */

enum { VITR_WIDTH_OF_float = 1, VITR_WIDTH_OF_vec2, VITR_WIDTH_OF_vec3, VITR_WIDTH_OF_vec4 };

#define VITR_TYPE_OF_float VITR_TYPE_FLOAT
#define VITR_TYPE_OF_vitr_half VITR_TYPE_HALF
#define VITR_TYPE_OF_int8_t VITR_TYPE_INT8
#define VITR_TYPE_OF_uint8_t VITR_TYPE_UINT8
#define VITR_TYPE_OF_int16_t VITR_TYPE_INT16
#define VITR_TYPE_OF_uint16_t VITR_TYPE_UINT16

#define VITR_AS_MEMBER(T, name, type, count, normalized) type name[count];
#define VITR_AS_FIELD(T, name, type, count, normalized) \
	{ &vitr_attribute_##name, VITR_TYPE_OF_##type, count, offsetof(T, name), normalized },
#define VITR_AS_CHECK(T, name, type, count, normalized) \
	static_assert(offsetof(T, name) % 4 == 0, #T "." #name " is not 4-byte aligned"); \
	static_assert((count) <= VITR_WIDTH_##name, #T "." #name " is wider than its GLSL type");
/* A sum of bits equals their union only if no bit comes twice. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): one term of a longer expression */
#define VITR_AS_SUM(T, name, type, count, normalized) +(1 << VITR_LOCATION_##name)
#define VITR_AS_UNION(T, name, type, count, normalized) | (1 << VITR_LOCATION_##name)

#endif
