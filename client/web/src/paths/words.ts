// What the API's algorithms, layers and statuses are called.

import type { Algorithm, Layer, PathStatus } from "../api/types";

export const ALGORITHMS: Record<Algorithm, string> = {
  ALGORITHM_AUTO: "Fastest",
  ALGORITHM_ASTAR: "A*",
  ALGORITHM_JPS: "Jump search",
  ALGORITHM_PRESEARCH: "Pre-search",
  ALGORITHM_PRESEARCH_SIDES: "Pre-search, sides",
  ALGORITHM_LANDMARKS: "Landmarks",
};

export const LAYERS: Record<Layer, [name: string, meaning: string]> = {
  LAYER_UNSPECIFIED: ["", ""],
  LAYER_ENDPOINTS: ["Endpoints", "A look at the two ends was enough."],
  LAYER_REGIONS: ["Regions", "The ends lie in different regions, so no search was needed."],
  LAYER_DIRECT: ["Direct", "A shortest path was in plain sight, so no search was needed."],
  LAYER_LABELS: ["Hub labels", "It was looked up in an index, with no search."],
  LAYER_LANDMARKS: ["Landmarks", "Jump search, guided by the pre-search cost maps."],
  LAYER_JUMP: ["Jump search", "It jumps from corner to corner, with no index."],
  LAYER_GUIDED_TILES: ["Guided tiles", "Tile search, guided by the pre-search cost maps."],
  LAYER_TILES: ["Tile search", "It settles 8 × 8 cells at a time, whatever their weights."],
  LAYER_PRESEARCH: ["Pre-search", "The published method, on one stored cost map."],
  LAYER_ASTAR: ["A*", "A* over single steps."],
};

/** Why there is no path. */
export const STATUSES: Record<PathStatus, string | undefined> = {
  PATH_STATUS_UNSPECIFIED: undefined,
  PATH_STATUS_FOUND: undefined,
  PATH_STATUS_PARTIAL: undefined,
  PATH_STATUS_UNREACHABLE: "No path leads from the start to the goal.",
  PATH_STATUS_START_BLOCKED: "This unit cannot stand at the start.",
  PATH_STATUS_GOAL_BLOCKED: "This unit cannot stand at the goal.",
  PATH_STATUS_OUT_OF_BOUNDS: "An end is off the map.",
  PATH_STATUS_LIMIT_REACHED: "The search reached the server's limit, so there may yet be a path.",
};
