#include "analysis/components.h"

#define SETTLED UINT32_MAX

typedef struct {
  uint32_t visit;  // from 1; SETTLED once the node is in a component
  uint32_t lowest; // the earliest visit that it is known to reach
  uint32_t edges_taken;
} Mark;

static IndexVector take_component(Arena *arena, IndexVector *open, Mark *marks, uint32_t root) {
  IndexVector component = {0};
  uint32_t node;
  do {
    node = VECTOR_POP(open);
    marks[node].visit = marks[node].lowest = SETTLED;
    VECTOR_PUSH(arena, &component, node);
  } while (node != root);
  return component;
}

Components components_find(Arena *arena, const IndexVector *successors, uint32_t node_count) {
  Components found = {0};
  Mark *marks = NEW_ARRAY(arena, Mark, node_count);
  IndexVector path = {0}, open = {0};
  uint32_t visits = 0;
  if (node_count) VECTOR_PUSH(arena, &path, 0);
  while (path.count) {
    uint32_t node = VECTOR_LAST(&path);
    Mark *mark = &marks[node];
    if (!mark->visit) {
      mark->visit = mark->lowest = ++visits;
      VECTOR_PUSH(arena, &open, node);
    }
    if (mark->edges_taken < successors[node].count) {
      uint32_t next = successors[node].items[mark->edges_taken];
      if (!marks[next].visit) {
        VECTOR_PUSH(arena, &path, next); // the edge is looked at again on the way back
        continue;
      }
      mark->lowest = MIN(mark->lowest, marks[next].lowest);
      mark->edges_taken++;
      continue;
    }
    path.count--;
    if (mark->lowest != mark->visit) continue;
    IndexVector component = take_component(arena, &open, marks, node);
    if (component.count > 1) VECTOR_PUSH(arena, &found, component);
  }
  return found;
}
