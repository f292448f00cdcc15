// A small country to try the viewer on, for a server that has no map yet.

import { call } from "../api/calls";
import type { Area } from "../cells";

export const SAMPLE_NAME = "valley";
const [WIDTH, HEIGHT] = [156, 108];
const TOWN: Area = { x: 98, y: 44, width: 47, height: 46 };
const FARM: Area = { x: 11, y: 70, width: 25, height: 25 };
const BRIDGE_ROWS = [16, 52, 93];

/** A number from 0 to 1 that depends on nothing but the arguments. */
function hash(x: number, y: number, salt: number): number {
  let bits =
    Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca6b) ^ Math.imul(salt, 0x27d4eb2f);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** Hills about `span` cells across, with smaller ones on them. */
function noise(x: number, y: number, span: number, salt: number): number {
  const octave = (size: number): number => {
    const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
    const [across, down] = [x / size - column, y / size - row].map((t) => t * t * (3 - 2 * t));
    const edge = (at: number): number =>
      hash(column, at, salt) * (1 - across) + hash(column + 1, at, salt) * across;
    return edge(row) * (1 - down) + edge(row + 1) * down;
  };
  return 0.68 * octave(span) + 0.32 * octave(span / 2.7);
}

function country(x: number, y: number): string {
  const fromRiver = Math.abs(x - 70 - 11 * Math.sin(y / 15) - 9 * noise(0, y, 14, 1));
  const bridge = BRIDGE_ROWS.some((row) => Math.abs(y - row) <= 1);
  const lake = Math.hypot((x - 124) / 1.7, y - 18) + 9 * noise(x, y, 9, 2);
  if (bridge && fromRiver < 9) return ".";
  if (fromRiver < 2.2 + 2 * noise(x, y, 12, 3) || (lake < 16 && lake > 6.8)) return "W";
  const rim = Math.max(0, 1 - Math.min(x, y, WIDTH - 1 - x, HEIGHT - 1 - y) / 7);
  if (fromRiver > 7 && lake > 19 && noise(x, y, 13, 4) + 0.3 * rim > 0.6) return "T";
  return noise(x, y, 15, 5) > 0.52 + fromRiver / 110 ? "S" : ".";
}

/** Walls a yard, with a gate in each side, and fills it with houses. */
function build(rows: string[][], yard: Area): void {
  const paint = ({ x, y, width, height }: Area, terrain: string): void => {
    for (const row of rows.slice(y, y + height)) row.fill(terrain, x, x + width);
  };
  const shrunk = ({ x, y, width, height }: Area, by: number): Area => ({
    x: x + by,
    y: y + by,
    width: width - 2 * by,
    height: height - 2 * by,
  });
  paint(shrunk(yard, -3), ".");
  paint(yard, "#");
  paint(shrunk(yard, 1), ".");
  paint({ ...yard, y: yard.y + yard.height - 13, height: 3 }, ".");
  paint({ ...yard, x: yard.x + 11, width: 3 }, ".");
  for (let y = yard.y + 3; y + 7 < yard.y + yard.height; y += 11) {
    for (let x = yard.x + 3; x + 8 < yard.x + yard.width; x += 11) {
      const [width, height] = [6, 7].map((salt) => 5 + Math.floor(4 * hash(x, y, salt)));
      const house = { x, y, width, height };
      paint(house, "#");
      paint(shrunk(house, 1), ".");
      if (hash(x, y, 8) < 0.85) paint({ x: x + 2, y: y + height - 1, width: 1, height: 1 }, ".");
    }
  }
}

export async function createSampleMap(): Promise<void> {
  const rows = Array.from({ length: HEIGHT }, (_, y) =>
    Array.from({ length: WIDTH }, (_, x) => country(x, y)),
  );
  build(rows, TOWN);
  build(rows, FARM);
  const weighing = (terrain: string, weight: number) => [
    { terrain: terrain.charCodeAt(0), weight },
  ];
  const name = SAMPLE_NAME;
  await call("MapService/CreateMap", { name, rows: rows.map((row) => row.join("")) });
  await call("MapService/EditMap", {
    name,
    changes: [
      { setProfile: { name: "cart", size: 2, terrains: weighing("S", 5) } },
      { setProfile: { name: "swimmer", terrains: weighing("W", 3) } },
    ],
  });
}
