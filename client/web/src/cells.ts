// Cells and rectangles, as the viewer holds them and as the API writes them.

import type { CellJson, CellsJson, MapJson, RectangleJson } from "./api/types";

export interface Point {
  x: number;
  y: number;
}

export interface Cell extends Point {
  z: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Shape extends Size {
  depth: number;
}

/** A rectangle, on whichever floor. */
export interface Area extends Point, Size {}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function cellOf({ x = 0, y = 0, z = 0 }: CellJson = {}): Cell {
  return { x, y, z };
}

export function sameCell(a: Cell, b: Cell | undefined): boolean {
  return a.x === b?.x && a.y === b.y && a.z === b.z;
}

export function cellsOf({ xy = [], z = [] }: CellsJson = {}): Cell[] {
  return Array.from({ length: xy.length / 2 }, (_, i) => ({
    x: xy[2 * i],
    y: xy[2 * i + 1],
    z: z[i] ?? 0,
  }));
}

export function packed(cells: Cell[]): CellsJson {
  return { xy: cells.flatMap(({ x, y }) => [x, y]), z: cells.map(({ z }) => z) };
}

export function shapeOf({ width = 1, height = 1, depth = 1 }: MapJson): Shape {
  return { width, height, depth };
}

export function areaOf({ origin, width = 1, height = 1 }: RectangleJson = {}): Area {
  return { x: origin?.x ?? 0, y: origin?.y ?? 0, width, height };
}

export function rectangleOf({ x, y, width, height }: Area, z: number): RectangleJson {
  return { origin: { x, y, z }, width, height };
}

export function whole({ width, height }: Size): Area {
  return { x: 0, y: 0, width, height };
}

export function overlap(a: Area, b: Area): Area | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function contains(area: Area, { x, y }: Point): boolean {
  return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

export function nearestOn(shape: Shape, { x, y, z }: Cell): Cell {
  return {
    x: clamp(x, 0, shape.width - 1),
    y: clamp(y, 0, shape.height - 1),
    z: clamp(z, 0, shape.depth - 1),
  };
}

/** The cells after `from`, up to `to`, each beside the last: a wall along them has no gap. */
export function lineTo(from: Cell, to: Cell): Cell[] {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  return Array.from({ length: across + down }, (_, i) => {
    const gone = Math.round(((i + 1) * across) / (across + down));
    return {
      x: from.x + gone * Math.sign(to.x - from.x),
      y: from.y + (i + 1 - gone) * Math.sign(to.y - from.y),
      z: to.z,
    };
  });
}

/** As the `keiro` command writes it. */
export function cellText({ x, y, z }: Cell, shape: Shape): string {
  return (shape.depth > 1 ? [x, y, z] : [x, y]).join(",");
}

export function parseCell(text: string): Cell | undefined {
  const found = /^\s*(\d+)[\s,]+(\d+)(?:[\s,]+(\d+))?\s*$/.exec(text);
  return found ? { x: Number(found[1]), y: Number(found[2]), z: Number(found[3] ?? 0) } : undefined;
}
