// Colours a maze by MeasureMazeResponse's `parts`.

import type { Key } from "../stage/legend";
import { mix, pixel, pixelsByByte } from "../ui/colour";
import type { Palette } from "../ui/palette";

export const COLOURINGS = { branch: "Branch", side: "Side", outline: "Outline", none: "Plain" };
export type Colouring = keyof typeof COLOURINGS;

const [WALL, SOLUTION, LEFT] = [0, 1, 2];
const OUTLINE = 4;
// How far each branch of a side is lightened or darkened, in turn. Neighbours differ most.
const TINTS = [0, 0.45, -0.36, 0.22, -0.18];

function sideColour(byte: number, colours: Palette): string {
  return (byte & 3) === LEFT ? colours.left : colours.right;
}

function tinted(colour: string, tint: number, colours: Palette): string {
  return mix(colour, tint > 0 ? colours.solution : colours.hedge, Math.abs(tint));
}

function colourOf(byte: number, colouring: Colouring, colours: Palette): string {
  if ((byte & 3) === WALL) return colours.hedge;
  if (colouring === "none") return colours.corridor;
  if ((byte & 3) === SOLUTION) return colours.solution;
  const tint = {
    branch: TINTS[(byte >> 3) % TINTS.length],
    side: 0,
    outline: byte & OUTLINE ? 0 : -0.6,
  };
  return tinted(sideColour(byte, colours), tint[colouring], colours);
}

export function pixelsOfParts(colouring: Colouring, colours: Palette): Uint32Array {
  return pixelsByByte((byte) => pixel(colourOf(byte, colouring, colours)));
}

export function keysOfParts(colouring: Colouring, colours: Palette): Key[] {
  if (colouring === "none") return [];
  const shades = (colour: string): Key[1] =>
    colouring === "branch" ? [-0.36, 0.45].map((tint) => tinted(colour, tint, colours)) : colour;
  return [
    ["Solution", colours.solution],
    ["Left branches", shades(colours.left)],
    ["Right branches", shades(colours.right)],
  ];
}

export function describePart(byte: number): string {
  if ((byte & 3) <= SOLUTION) return (byte & 3) === WALL ? "Wall" : "Solution";
  const branch = `Branch on the ${(byte & 3) === LEFT ? "left" : "right"}`;
  return byte & OUTLINE ? `${branch}, on its outline` : branch;
}
