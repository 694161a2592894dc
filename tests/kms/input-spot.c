/* Prints the column and row of the middle of all that is red in a PPM picture. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
	/* QEMU writes the magic, the size and the depth on a line each. */
	char lines[3][32];
	for (int i = 0; i < 3; i++)
		if (!fgets(lines[i], sizeof(lines[i]), stdin))
			return 1;
	long width = strtol(lines[1], NULL, 10), count = 0, columns = 0, rows = 0;
	unsigned char *row = width > 0 ? calloc((size_t)width, 3) : NULL;
	for (long y = 0; row && fread(row, 3, (size_t)width, stdin) == (size_t)width; y++) {
		for (long x = 0; x < width; x++) {
			if (row[3 * x] > 150 && row[3 * x + 1] < 80) {
				count++;
				columns += x;
				rows += y;
			}
		}
	}
	free(row);
	if (count == 0)
		return 1;
	printf("%ld %ld\n", (columns + count / 2) / count, (rows + count / 2) / count);
	return 0;
}
