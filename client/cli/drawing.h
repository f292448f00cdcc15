// The marks that answers leave on a canvas.
#pragma once

#include "client/cli/canvas.h"
#include "keiro/client.h"

namespace keiro::cli {

// `x` is a cell to avoid.
void MarkAvoided(const v1::Terms& terms, Canvas& canvas);

// `A` is the start, `B` a goal and `*` the route, which enters a link at `>` and leaves it at `<`.
// Of `set`, `!` is a choke point and `+` a cell off the route.
void MarkRoute(Cell start, const Goals& goals, const v1::Path& path, Canvas& canvas,
               const v1::PathSet& set = {});

// Each cell's move is an arrow, `^` or `v` straight up or down, or `>` into a link. `B` is an end.
void MarkFlow(const FlowField& field, Canvas& canvas);

}  // namespace keiro::cli
