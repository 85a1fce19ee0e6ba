// The strongly connected components of a directed graph (Tarjan, 1972), without recursion.
#pragma once

#include "base/vector.h"

typedef VECTOR(IndexVector) Components;

// `successors` has a list per node. Gives the components of two or more nodes that node 0 reaches,
// each before those that lead to it.
Components components_find(Arena *arena, const IndexVector *successors, uint32_t node_count);
