// One floor of an exploration, from above.

import type { Change } from "../api/types";
import { type Cell, clamp, rectangleOf, type Shape, sameCell } from "../cells";
import type { Workspace } from "../map/workspace";
import type { Reader } from "../reactive";
import { badge, circle, fill, Legs, lineWidth, placeEnd } from "../stage/marks";
import { drawPicture } from "../stage/picture";
import { DEPTH, type Scene } from "../stage/scene";
import { Stage, type Tool } from "../stage/stage";
import { plural } from "../ui/format";
import { reportAs } from "../ui/notices";
import { palette } from "../ui/theme";
import { MOST_VISITS_TOLD, type Moment } from "./replay";
import type { Walk } from "./walk";

const STAIRS_FROM = 7; // Pixels for each cell.

export type Mode = "move" | "wall" | "up" | "down";

/** The floors that have rooms. */
export function floorsOf({ depth }: Shape, stride: number): number[] {
  const all = Array.from({ length: depth }, (_, z) => z);
  return stride === 2 && depth > 1 ? all.filter((z) => z % 2 === 1) : all;
}

function drawStairs(scene: Scene, { lattice }: Walk): void {
  const { visible, scale, floor } = scene;
  if (scale < STAIRS_FROM) return;
  const marks = new Path2D();
  for (let y = visible.y; y < visible.y + visible.height; y++) {
    for (let x = visible.x; x < visible.x + visible.width; x++) {
      if (!lattice.isOpen({ x, y, z: floor })) continue;
      const ways = [1, -1].filter((dz) => lattice.isOpen({ x, y, z: floor + dz }));
      const centre = scene.at({ x, y });
      for (const up of ways) {
        const base = centre.y - up * (ways.length > 1 ? 0.06 : -0.1) * scale;
        marks.moveTo(centre.x, base - up * 0.25 * scale);
        marks.lineTo(centre.x + 0.19 * scale, base);
        marks.lineTo(centre.x - 0.19 * scale, base);
      }
    }
  }
  fill(scene.context, marks, scene.colours.stairs);
}

/** The cell that a tool opens or closes: among rooms, the nearest that lies between two. */
function wallAt(
  { x, y, z }: Cell,
  mode: Mode,
  { stride, lattice: { shape } }: Walk,
): Cell | undefined {
  const above = mode === "up" ? 1 : mode === "down" ? -1 : 0;
  const wall = { x, y, z: z + above };
  if (stride === 1) return wall.z >= 0 && wall.z < shape.depth ? wall : undefined;
  const inside = (at: number, size: number): boolean => at > 0 && at < size - 1;
  const between = above
    ? x % 2 === 1 && y % 2 === 1 && inside(wall.z, shape.depth)
    : (x + y) % 2 === 1;
  return between && inside(x, shape.width) && inside(y, shape.height) ? wall : undefined;
}

/** The first wall of a stroke is opened or closed, and the rest are made like it. */
function wallTool(workspace: Workspace, mode: Mode, walk: Walk): Tool {
  const press = (first: Cell): ((cell: Cell) => void) => {
    let closing: boolean | undefined;
    let last: Cell | undefined;
    const touch = (cell: Cell): void => {
      const wall = wallAt(cell, mode, walk);
      if (!wall || sameCell(wall, last)) return;
      last = wall;
      closing ??= walk.lattice.isOpen(wall);
      const area = rectangleOf({ ...wall, width: 1, height: 1 }, wall.z);
      const change: Change = closing ? { block: area } : { open: area };
      workspace
        .editor()(() => [change])
        .catch(reportAs("The edit was not made."));
    };
    touch(first);
    return touch;
  };
  return { press, areaAt: (cell) => ({ ...cell, width: 1, height: 1 }) };
}

export function floorStage(
  workspace: Workspace,
  shape: Shape,
  stride: number,
  moment: Reader<Moment | undefined>,
  mode: Reader<Mode>,
): Stage {
  const stage = new Stage(shape, {
    label: "Floor of the maze",
    floors: floorsOf(shape, stride),
    tool: () => {
      const walk = moment()?.walk;
      return walk && mode() !== "move" ? wallTool(workspace, mode(), walk) : undefined;
    },
    describe: (cell) => {
      const now = moment();
      if (!now?.walk.lattice.isOpen(cell)) return "Wall";
      const has = (dz: number): boolean => now.walk.lattice.isOpen({ ...cell, z: cell.z + dz });
      return [plural(now.visitsAt(cell), "visit"), has(1) && "way up", has(-1) && "way down"]
        .filter(Boolean)
        .join(", ");
    },
  });
  stage.paint(DEPTH.ground, (scene) => {
    const now = moment();
    if (!now) return;
    drawPicture(scene, now.pictureOf(scene.floor));
    new Legs(scene)
      .add(now.trail())
      .draw(scene.colours.path, lineWidth(scene), { elsewhere: false });
    drawStairs(scene, now.walk);
    for (const end of ["start", "goal"] as const) {
      if (now.walk[end].z === scene.floor) placeEnd(scene, end, now.walk[end]);
    }
    scene.context.globalAlpha = 1;
    if (now.explorer().z !== scene.floor || now.place === now.trip.last) return;
    const dot = new Path2D();
    circle(dot, scene.at(now.explorer()), clamp(0.36 * scene.scale, 5, 14));
    badge(scene, dot, scene.colours.ink);
  });
  stage.explain(() => [
    [`1 to ${MOST_VISITS_TOLD}+ visits`, palette().ramp],
    ["Explorer", palette().ink, "dot"],
    ["Its way", palette().path, "line"],
    ["Up", palette().wall, "up"],
    ["Down", palette().wall, "down"],
  ]);
  return stage;
}
