// The way to the goal from every cell.

import { bytesOf, joined } from "../../api/bytes";
import { call } from "../../api/calls";
import { remote } from "../../api/remote";
import type { Subject } from "../../api/types";
import { type Area, areaOf, type Cell, cellOf, contains, type Point } from "../../cells";
import { arrow, circle, stroke } from "../../stage/marks";
import { DEPTH, type Scene } from "../../stage/scene";
import { note, problem } from "../../ui/panel";
import { palette } from "../../ui/theme";
import type { Overlay } from "../bench";

const LEAST_PIXELS_PER_ARROW = 17;
const AT_GOAL = 13;
const LEAP = 254;
const NO_WAY = 255;

interface Field {
  area: Area;
  lowest: number;
  steps: Uint8Array;
}

async function findField(subject: Subject, goal: Cell, signal: AbortSignal): Promise<Field> {
  const first = await call(
    "SurveyService/FindFlowField",
    { subject, goals: { cells: [goal] } },
    signal,
  );
  const pages = [bytesOf(first.steps)];
  for (let pageToken = first.nextPageToken; pageToken; ) {
    const page = await call("SurveyService/FindFlowField", { subject, pageToken }, signal);
    pages.push(bytesOf(page.steps));
    pageToken = page.nextPageToken;
  }
  return { area: areaOf(first.area), lowest: cellOf(first.area?.origin).z, steps: joined(pages) };
}

function stepAt({ area, lowest, steps }: Field, { x, y }: Point, floor: number): number {
  if (!contains(area, { x, y })) return NO_WAY;
  return steps[((floor - lowest) * area.height + y - area.y) * area.width + x - area.x] ?? NO_WAY;
}

/** Where a unit is after some steps, or where it leaves the floor or arrives. */
function follow(field: Field, from: Point, floor: number, steps: number): Point {
  let at = from;
  for (let left = steps; left > 0; left--) {
    const step = stepAt(field, at, floor);
    if (step >= LEAP) break;
    at = { x: at.x + (step % 3) - 1, y: at.y + (Math.floor(step / 3) % 3) - 1 };
    if (Math.floor(step / 9) !== 1) break;
  }
  return at;
}

/** An arrow for each cell, or from afar for each square of cells, by where a unit there gets to. */
function drawField(scene: Scene, field: Field): void {
  const { visible, scale, floor } = scene;
  const gap = Math.ceil(LEAST_PIXELS_PER_ARROW / scale);
  const length = Math.min(0.3 * gap * scale, 14);
  const arrows = new Path2D();
  for (let y = visible.y - (visible.y % gap); y < visible.y + visible.height; y += gap) {
    for (let x = visible.x - (visible.x % gap); x < visible.x + visible.width; x += gap) {
      // The cell in the middle, or if that is a wall, as in a maze, one beside it.
      const from = [0, 1, 2, 3]
        .slice(0, gap > 1 ? 4 : 1)
        .map((i) => ({ x: x + ((gap - 1) >> 1) + (i & 1), y: y + ((gap - 1) >> 1) + (i >> 1) }))
        .find((cell) => stepAt(field, cell, floor) !== NO_WAY);
      if (!from || stepAt(field, from, floor) === AT_GOAL) continue;
      const to = follow(field, from, floor, gap);
      const middle = scene.at(from);
      const size = Math.hypot(to.x - from.x, to.y - from.y);
      if (size === 0) {
        circle(arrows, middle, 0.4 * length);
        continue;
      }
      const end = (side: number): Point => ({
        x: middle.x + (side * length * (to.x - from.x)) / size,
        y: middle.y + (side * length * (to.y - from.y)) / size,
      });
      arrow(arrows, end(-1), end(1), 0.75 * length);
    }
  }
  stroke(scene.context, arrows, scene.colours.start, 1.3);
}

export const flowOverlay: Overlay = ({ stage, trip }) => {
  const { value, error } = remote(
    () => {
      const [subject, goal] = [trip.subject(), trip.goal()];
      return subject && goal && { subject, goal };
    },
    ({ subject, goal }, signal) => findField(subject, goal, signal),
    trip.map.version,
  );
  stage.paint(DEPTH.detail, (scene) => {
    const field = value();
    if (field) drawField(scene, field);
  });
  stage.explain(() => [["Way to the goal", palette().start, "line"]]);
  return [
    note(() => {
      if (!value()) return !error() && "Finding the field…";
      return value()?.steps.length
        ? "One search gives every cell its next step, for a crowd of any size. A ring marks a step by a link or to another floor."
        : "No cell has a way to the goal.";
    }),
    problem(error),
  ];
};
