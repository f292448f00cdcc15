#pragma once

#define KEIRO_INSPECT_METHODS(UNARY, STREAM) \
  STREAM(WatchMap, kWatch)                   \
  UNARY(DrawGround, kQuery)                  \
  UNARY(DrawRegions, kQuery)                 \
  UNARY(DrawCostMap, kQuery)                 \
  UNARY(ExplainPath, kQuery)                 \
  UNARY(ListSessions, kSession)
