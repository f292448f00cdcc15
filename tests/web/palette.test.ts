// Colours that meet must stay apart for people who lack any one kind of cone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { channels } from "../../client/web/src/ui/colour";
import { DARK, LIGHT, type Palette } from "../../client/web/src/ui/palette";

type Matrix = number[][];

// On linear RGB, from Machado, Oliveira and Fernandes, "A Physiologically-based Model for Simulation
// of Color Vision Deficiency" (2009), at full severity.
// biome-ignore format: one matrix a line.
const VISIONS: Record<string, Matrix> = {
  typical: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  protanopia: [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
  deuteranopia: [[0.367, 0.861, -0.228], [0.28, 0.673, 0.047], [-0.012, 0.043, 0.969]],
  tritanopia: [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
};
// biome-ignore format: to CIE XYZ, as shares of the white point.
const TO_XYZ: Matrix = [[0.4339, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];

// In CIELAB, where about 2.3 can just be noticed.
const LEAST_DISTANCE = 15;

function times(matrix: Matrix, vector: number[]): number[] {
  return matrix.map((row) => row.reduce((sum, weight, i) => sum + weight * vector[i], 0));
}

function labOf(colour: string, vision: Matrix): number[] {
  const linear = channels(colour).map((c) =>
    c <= 10 ? c / 3295 : ((c / 255 + 0.055) / 1.055) ** 2.4,
  );
  const seen = times(vision, linear).map((channel) => Math.max(0, Math.min(1, channel)));
  const [x, y, z] = times(TO_XYZ, seen).map((t) =>
    t > 0.008856 ? Math.cbrt(t) : 7.787 * t + 0.138,
  );
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

function groupsOf(colours: Palette): string[][] {
  const { ground, wall, trees, water, obstacle, heavy, set, lost, ramp } = colours;
  return [
    [ground, wall, trees, water, obstacle, heavy],
    [ground, set, lost, colours.path, colours.ink],
    [ground, colours.start, colours.goal],
    [colours.hedge, colours.solution, colours.left[1], colours.right[1]],
    [colours.solution, colours.left[2], colours.right[2]],
    colours.categories,
    [ground, ramp[0], ramp[2], ramp[4]],
  ];
}

test("colours that meet can be told apart with any one kind of cone missing", () => {
  const confused: string[] = [];
  for (const group of [LIGHT, DARK].flatMap(groupsOf)) {
    for (const [name, vision] of Object.entries(VISIONS)) {
      const labs = group.map((colour) => labOf(colour, vision));
      labs.forEach((lab, i) => {
        for (let j = 0; j < i; j++) {
          const distance = Math.hypot(...lab.map((value, axis) => value - labs[j][axis]));
          if (distance < LEAST_DISTANCE)
            confused.push(`${group[i]} ${group[j]} ${name} ${distance.toFixed(1)}`);
        }
      });
    }
  }
  assert.deepEqual(confused, []);
});
