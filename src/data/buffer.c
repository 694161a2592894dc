#include "data/buffer.h"

#include <errno.h>
#include <unistd.h>

#include "data/clocks.h"

bool vitr_inflow_add(vitr_inflow *buffer, const void *data, size_t size, vitr_error *error)
{
	if (size > buffer->limit - buffer->size)
		return vitr_fail(error, VITR_ERROR_INPUT, "is larger than the limit of %g MiB",
				 (double)buffer->limit / (1 << 20));
	if (!vitr_reserve(&buffer->data, &buffer->capacity, buffer->size + size + 1, 1, error))
		return false;
	memcpy(buffer->data + buffer->size, data, size);
	buffer->size += size;
	return true;
}

bool vitr_inflow_fill(vitr_inflow *buffer, int fd, const vitr_task *task, double timeout_s,
		      vitr_error *error)
{
	double due_s = vitr_steady_s() + timeout_s;
	while (vitr_task_wait(task, fd, due_s) == VITR_WAKE_READY) {
		char piece[16384];
		ssize_t got = read(fd, piece, sizeof(piece));
		if (got == 0)
			return true;
		if (got < 0 && errno != EAGAIN)
			return vitr_fail(error, VITR_ERROR_SYSTEM, "%m");
		if (got > 0 && !vitr_inflow_add(buffer, piece, (size_t)got, error))
			return false;
	}
	return vitr_fail(error, VITR_ERROR_SYSTEM, "took longer than %g s", timeout_s);
}
