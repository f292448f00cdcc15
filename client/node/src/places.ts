/** Places on a map and in a game's world, as plain objects, and their forms on the wire. */
import * as v1 from "./generated/index.keiro.v1";

/** A column, a row and a floor, which is 0 if left out. The origin is the top left cell. */
export interface Cell {
  x: number;
  y: number;
  z?: number;
}

/** A rectangle from its top left cell. A side that is left out is 1, so a cell is one too. */
export interface Area extends Cell {
  width?: number;
  height?: number;
  depth?: number;
}

/** Where a path may end. The cheapest cell wins, and the path's `goal` indexes this list. */
export type Goal = Area | readonly Area[];

/** A place in the game's own world, by the map's frame. */
export interface Point {
  x: number;
  y: number;
  floor?: number;
}

/** The frame whose top left cell begins at `origin`, with sides `column` and `row`. */
export function makeFrame(origin: Point, column: Point, row: Point): v1.Frame {
  return v1.Frame.create({ origin, column, row });
}

export function toRectangle({ x, y, z = 0, width, height, depth }: Area): v1.Rectangle {
  return { origin: { x, y, z }, width, height, depth };
}

export function toGoals(goal: Goal): v1.Goals {
  const places = [goal].flat();
  // The server counts cells before rectangles, so a mixture goes as rectangles.
  return places.every(({ width, height, depth }) => (width ?? height ?? depth) === undefined)
    ? { cells: places.map((cell) => v1.Cell.create(cell)), areas: [] }
    : { cells: [], areas: places.map(toRectangle) };
}

function flatten(places: readonly (Cell | Point)[]): number[] {
  const xy: number[] = [];
  for (const { x, y } of places) xy.push(x, y);
  return xy;
}

export function pack(cells: readonly Cell[]): v1.Cells {
  return { xy: flatten(cells), z: cells.some(({ z }) => z) ? cells.map(({ z }) => z ?? 0) : [] };
}

export function packPoints(places: readonly Point[]): v1.Points {
  const floors = places.some(({ floor }) => floor) ? places.map(({ floor }) => floor ?? 0) : [];
  return { xy: flatten(places), floors };
}

export function unpack({ xy, z }: v1.Cells = v1.Cells.create()): v1.Cell[] {
  const cells = new Array<v1.Cell>(xy.length / 2);
  for (let i = 0; i < cells.length; i++) {
    cells[i] = { x: xy[2 * i], y: xy[2 * i + 1], z: i < z.length ? z[i] : 0 };
  }
  return cells;
}

/** The cells of a path, from the start to the goal, in the detail that its query asked for. */
export function waypoints(path: v1.Path | undefined): v1.Cell[] {
  return unpack(path?.waypoints);
}

/** The waypoints of a path that was asked for in points. */
export function points(path: v1.Path | undefined): v1.Point[] {
  const { xy, floors } = path?.points ?? v1.Points.create();
  const point = (_: unknown, i: number) => ({
    x: xy[2 * i],
    y: xy[2 * i + 1],
    floor: floors[i] ?? 0,
  });
  return Array.from({ length: xy.length / 2 }, point);
}

/** The cell after `cell` on the line, or the walker's climb or drop, to `waypoint`. */
export function stepTowards(cell: Cell, waypoint: Cell): v1.Cell {
  const step = (at = 0, end = 0) => at + Math.sign(end - at);
  const [x, y] = [step(cell.x, waypoint.x), step(cell.y, waypoint.y)];
  const arrives = (x !== cell.x || y !== cell.y) && x === waypoint.x && y === waypoint.y;
  return { x, y, z: arrives ? (waypoint.z ?? 0) : step(cell.z, waypoint.z) };
}

/** Where the first step or link of a path that is not smoothed leads, if it has one. */
export function nextCell(path: v1.Path | undefined): v1.Cell | undefined {
  const [first, second] = waypoints(path);
  if (!second) return undefined;
  return path?.hops[0]?.waypoint === 0 ? second : stepTowards(first, second);
}
