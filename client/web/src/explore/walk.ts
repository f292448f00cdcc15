// Every step that an explorer took, trip after trip.

import { bytesOf } from "../api/bytes";
import { stream } from "../api/calls";
import type { Reply, Request } from "../api/types";
import { type Cell, cellOf } from "../cells";
import { Lattice } from "./lattice";

const MOST_STEPS = 4_000_000;

type Part = Reply<"MazeService/ExploreMaze">;

/** The places in a walk where a trip begins and ends. */
export interface Trip {
  first: number;
  last: number;
}

export interface Walk {
  lattice: Lattice;
  start: Cell;
  goal: Cell;
  /** The cells that one step crosses. */
  stride: number;
  /** The index of each cell that it stood on, in order. Each trip begins with the start. */
  places: Int32Array;
  trips: Trip[];
  outcome: Part;
}

export async function findWalk(
  request: Request<"MazeService/ExploreMaze">,
  signal: AbortSignal,
): Promise<Walk> {
  const lattice = await Lattice.read(request.map ?? "", signal);
  const asked = { ...request, version: lattice.version, walk: true, maxSteps: MOST_STEPS };
  const { width, height } = lattice.shape;
  const offsets = [0, 1, -1, width, -width, width * height, -width * height]; // By Direction.
  const places: number[] = [];
  const trips: Trip[] = [];
  let outcome: Part = {};
  for await (outcome of stream("MazeService/ExploreMaze", asked, signal)) {
    const { trip = 1, stride = 1, start, steps } = outcome;
    if (trip > trips.length) {
      trips.push({ first: places.length, last: places.length });
      places.push(lattice.indexOf(cellOf(start)));
    }
    for (const direction of bytesOf(steps))
      places.push(places[places.length - 1] + stride * offsets[direction]);
    trips[trips.length - 1].last = places.length - 1;
  }
  const [start, goal] = [cellOf(outcome.start), cellOf(outcome.goal)];
  return {
    lattice,
    start,
    goal,
    stride: outcome.stride ?? 1,
    places: Int32Array.from(places),
    trips,
    outcome,
  };
}
