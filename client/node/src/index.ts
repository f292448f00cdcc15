/** A client of the Keiro pathfinding service. `v1` holds the API's own messages. */
export * as changes from "./changes";
export type { Tls } from "./channel";
export { Client } from "./client";
export type { ClientOptions, CreateOptions, EditOptions, SurveyOptions } from "./client";
export { KeiroError } from "./errors";
export { FlowField } from "./flow-field";
export * as v1 from "./generated/index.keiro.v1";
export { makeFrame, nextCell, pack, points, stepTowards, unpack, waypoints } from "./places";
export type { Area, Cell, Goal, Point } from "./places";
export { newRequestId } from "./requests";
export type { Init, Method, Request, Response, StreamMethod } from "./requests";
export { SessionGroup } from "./sessions";
export { terrainFromRows } from "./terrain";
export type { MapCells, Terrain } from "./terrain";
export { Tick } from "./tick";
export type { WatchOptions } from "./watch";
