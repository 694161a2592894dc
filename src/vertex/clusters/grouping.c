/*
 * Gathering clusters into groups. Those that share the most points go together, so a border that
 * one round had to hold, and that is therefore dense, falls inside a group of the next.
 */
#include "vertex/clusters/builder.h"

enum { MOST_NEIGHBOURS = 12 };

typedef struct node {
	struct link {
		uint32_t node, shared;
	} links[MOST_NEIGHBOURS];
	uint32_t link_count, index_count;
	uint32_t group;		      /* its first node, plus one; zero while it has none */
	uint32_t next;		      /* in the group; zero at the end */
	uint32_t pull;		      /* points shared with the group that is growing */
	uint32_t group_indices, last; /* of a group's first node */
} node;

static void link_to(node *from, uint32_t to)
{
	uint32_t i = 0;
	while (i < from->link_count && from->links[i].node != to)
		i++;
	if (i == MOST_NEIGHBOURS)
		return;
	from->link_count = VITR_MAX(from->link_count, i + 1);
	from->links[i].node = to;
	from->links[i].shared++;
}

/* `users` has, for each point, the last node that used it, plus one. */
static void find_links(const vitr_builder *b, const uint32_t *clusters, uint32_t count, node *nodes,
		       uint32_t *users)
{
	for (uint32_t i = 0; i < count; i++) {
		const vitr_cluster *cluster = &b->out->clusters[clusters[i]];
		const uint32_t *indices = &b->out->indices[cluster->first_index];
		nodes[i].index_count = cluster->index_count;
		for (uint32_t k = 0; k < cluster->index_count; k++) {
			uint32_t *user = &users[vitr_builder_point(b, indices[k])];
			if (*user && *user != i + 1) {
				link_to(&nodes[i], *user - 1);
				link_to(&nodes[*user - 1], i);
			}
			*user = i + 1;
		}
	}
}

static void join(node *nodes, uint32_t first, uint32_t member)
{
	node *head = &nodes[first];
	if (member != first)
		nodes[head->last].next = member;
	head->last = member;
	head->group_indices += nodes[member].index_count;
	nodes[member].group = first + 1;
	nodes[member].next = 0;
}

/* The free neighbour that shares the most with the group, or `first`. */
static uint32_t best_neighbour(node *nodes, uint32_t first)
{
	uint32_t best = first, most = 0;
	for (int clearing = 0; clearing < 2; clearing++) {
		uint32_t at = first;
		do {
			for (uint32_t i = 0; i < nodes[at].link_count; i++) {
				const struct link *link = &nodes[at].links[i];
				node *other = &nodes[link->node];
				other->pull = clearing ? 0 : other->pull + link->shared;
				if (!other->group && other->pull > most) {
					most = other->pull;
					best = link->node;
				}
			}
		} while ((at = nodes[at].next));
	}
	return best;
}

/* Of the groups that it touches, the one with room that it shares the longest border with. */
static uint32_t best_host(const node *nodes, uint32_t first)
{
	uint32_t best = first, most = 0, at = first;
	do {
		for (uint32_t i = 0; i < nodes[at].link_count; i++) {
			const struct link *link = &nodes[at].links[i];
			uint32_t group = nodes[link->node].group;
			if (!group || group - 1 == first || link->shared <= most ||
			    nodes[group - 1].group_indices + nodes[first].group_indices >
				    VITR_PATCH_INDICES)
				continue;
			most = link->shared;
			best = group - 1;
		}
	} while ((at = nodes[at].next));
	return best;
}

static void merge(node *nodes, uint32_t host, uint32_t first)
{
	for (uint32_t at = first, next; at; at = next) {
		next = nodes[at].next;
		join(nodes, host, at);
	}
}

static void grow_groups(node *nodes, uint32_t count)
{
	uint32_t previous = 0;
	for (uint32_t first = 0; first < count; first++) {
		if (nodes[first].group)
			continue;
		uint32_t member = first;
		do
			join(nodes, first, member);
		while ((member = best_neighbour(nodes, first)) != first &&
		       nodes[first].group_indices + nodes[member].index_count <=
			       VITR_GROUP_INDICES);

		/* One that is hemmed in joins a neighbour; a loose part, the group before it. */
		uint32_t size = nodes[first].group_indices;
		uint32_t host = size <= VITR_GROUP_INDICES / 2 ? best_host(nodes, first) : first;
		if (host == first && nodes[previous].group_indices + size <= VITR_GROUP_INDICES)
			host = previous;
		if (host == first)
			previous = first;
		else
			merge(nodes, host, first);
	}
}

bool vitr_builder_group(const vitr_builder *b, uint32_t *clusters, uint32_t count, uint32_t *sizes,
			vitr_error *error)
{
	node *nodes = vitr_alloc(count, sizeof(node), error);
	uint32_t *users = vitr_alloc(b->geometry->vertex_count, sizeof(uint32_t), error);
	uint32_t *given = vitr_copy(clusters, count, sizeof(uint32_t), error);
	bool ok = nodes && users && given;
	if (ok) {
		find_links(b, given, count, nodes, users);
		grow_groups(nodes, count);
	}
	for (uint32_t first = 0; ok && first < count; first++) {
		if (nodes[first].group != first + 1)
			continue;
		const uint32_t *start = clusters;
		uint32_t at = first;
		do
			*clusters++ = given[at];
		while ((at = nodes[at].next));
		*sizes++ = (uint32_t)(clusters - start);
	}
	free(nodes);
	free(users);
	free(given);
	return ok;
}
