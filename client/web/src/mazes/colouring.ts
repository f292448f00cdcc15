// Colours a maze by MeasureMazeResponse's `parts`.

import type { Key } from "../stage/legend";
import { along, mix, pixel, pixelsByByte } from "../ui/colour";
import type { Palette } from "../ui/palette";

export const COLOURINGS = { branch: "Branch", side: "Side", outline: "Outline", none: "Plain" };
export type Colouring = keyof typeof COLOURINGS;

const [WALL, SOLUTION, LEFT] = [0, 1, 2];
const OUTLINE = 4;
// The shade of each branch of a side, in turn. Those that follow one another differ much.
const SHADES = [0.5, 1, 0.25, 0.75, 0];

function colourOf(byte: number, colouring: Colouring, colours: Palette): string {
  if ((byte & 3) === WALL) return colours.hedge;
  if (colouring === "none") return colours.corridor;
  if ((byte & 3) === SOLUTION) return colours.solution;
  const side = (byte & 3) === LEFT ? colours.left : colours.right;
  const colour = along(side, colouring === "branch" ? SHADES[(byte >> 3) % SHADES.length] : 0.5);
  return colouring === "outline" && !(byte & OUTLINE) ? mix(colour, colours.hedge, 0.6) : colour;
}

export function pixelsOfParts(colouring: Colouring, colours: Palette): Uint32Array {
  return pixelsByByte((byte) => pixel(colourOf(byte, colouring, colours)));
}

export function keysOfParts(colouring: Colouring, colours: Palette): Key[] {
  if (colouring === "none") return [];
  const shades = (side: string[]): Key[1] => (colouring === "branch" ? side : along(side, 0.5));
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
