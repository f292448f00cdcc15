// The arena: its corridors and pills, the chasers, the target, and which way that is expected to go.

import { type Cell, cellOf, cellsOf, type Point } from "../cells";
import type { Key } from "../stage/legend";
import { arrow, badge, circle, diamond, fill, stroke, write } from "../stage/marks";
import type { Scene } from "../stage/scene";
import type { Palette } from "../ui/palette";
import type { Board, Position } from "./game";

/** How a kind of game is drawn, in cells. A contest's corridors are lines, which are drawn wide. */
export interface Style {
  corridor: number;
  rounding: number;
  body: number;
  /** The room round the board. */
  margin: number;
}
export const CONTEST: Style = { corridor: 5.4, body: 2.2, margin: 5, rounding: 1.8 };
export const HUNT: Style = { corridor: 1, body: 0.56, margin: 1, rounding: 0 };

function placer(scene: Scene, board: Board, { margin }: Style): (cell: Point) => Point {
  return ({ x, y }) => scene.at({ x: x - board.x, y: y - board.y }, margin + 0.5);
}

/** In cells, so that it is made once. */
export function outlineOf({ cells, level }: Board, style: Style): Path2D {
  const path = new Path2D();
  const half = style.corridor / 2;
  for (const { x, y } of cells)
    path.roundRect(x - half, y - half, 2 * half, 2 * half, style.rounding);
  // A tunnel leads out through the rim.
  const ends = cellsOf(level.tunnels);
  ends.forEach(({ x, y }, i) => {
    const other = ends[i ^ 1];
    const [across, down] = [Math.sign(x - other.x), Math.sign(y - other.y)].map(
      (way) => way * style.margin,
    );
    if (across && down) return;
    path.rect(
      Math.min(x, x + across) - half,
      Math.min(y, y + down) - half,
      Math.abs(across) + 2 * half,
      Math.abs(down) + 2 * half,
    );
  });
  return path;
}

export function drawBoard(scene: Scene, board: Board, outline: Path2D, style: Style): void {
  const { context, colours, scale } = scene;
  const { x, y } = scene.at({ x: 0, y: 0 }, 0);
  const [width, height] = [board.width, board.height].map(
    (side) => (side + 2 * style.margin) * scale,
  );
  const slab = new Path2D();
  slab.roundRect(x, y, width, height, style.margin * scale * 0.7);
  fill(context, slab, colours.arena);
  context.clip(slab);
  const origin = placer(scene, board, style)({ x: 0, y: 0 });
  context.transform(scale, 0, 0, scale, origin.x, origin.y);
  fill(context, outline, colours.ground);
}

function drawPrediction(
  scene: Scene,
  { frame: { prediction }, board }: Position,
  style: Style,
): void {
  if (!prediction) return;
  const [from, next] = [cellOf(prediction.junction), cellOf(prediction.next)];
  // A step through a tunnel leads away from where it ends.
  const way = (gap: number): number => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap);
  const [across, down] = [way(next.x - from.x), way(next.y - from.y)];
  const along = (bodies: number): Point =>
    placer(
      scene,
      board,
      style,
    )({ x: from.x + across * bodies * style.body, y: from.y + down * bodies * style.body });
  const body = style.body * scene.scale;
  const mark = new Path2D();
  circle(mark, along(0), 0.5 * body);
  arrow(mark, along(0.5), along(3), 0.9 * body);
  stroke(scene.context, mark, scene.colours.ground, 0.26 * body + 4);
  stroke(scene.context, mark, scene.colours.start, 0.26 * body);
}

function drawChasers(scene: Scene, { frame, board }: Position, style: Style): void {
  const { context, colours } = scene;
  const body = style.body * scene.scale;
  const chasers = frame.chasers ?? [];
  chasers.forEach(({ cell, frightenedTicks, awayTicks }, index) => {
    const lair = cellOf(board.level.lair ?? cell);
    const waiting = { ...lair, x: lair.x + (index - (chasers.length - 1) / 2) * 1.9 * style.body };
    const at = placer(scene, board, style)(awayTicks ? waiting : cellOf(cell));
    const size = awayTicks ? 0.65 * body : body;
    const shape = new Path2D();
    diamond(shape, at, 1.2 * size);
    context.globalAlpha = awayTicks ? 0.75 : 1;
    if (frightenedTicks) {
      fill(context, shape, colours.ground);
      stroke(context, shape, colours.goal, 2);
    } else {
      badge(scene, shape, colours.goal);
    }
    write(
      context,
      String(index + 1),
      at,
      1.15 * size,
      frightenedTicks ? colours.goal : colours.casing,
    );
  });
  context.globalAlpha = 1;
}

export function drawPlay(scene: Scene, position: Position, style: Style): void {
  const at = placer(scene, position.board, style);
  const body = style.body * scene.scale;
  const dots = (cells: Cell[], radius: number): Path2D => {
    const path = new Path2D();
    for (const cell of cells) circle(path, at(cell), radius);
    return path;
  };
  fill(scene.context, dots(position.pills, 0.2 * body), scene.colours.pill);
  stroke(scene.context, dots(position.powerPills, 0.5 * body), scene.colours.pill, 0.28 * body);
  drawPrediction(scene, position, style);
  badge(scene, dots([cellOf(position.frame.target)], body), scene.colours.start);
  drawChasers(scene, position, style);
}

export function keysOf(style: Style, colours: Palette): Key[] {
  const always: Key[] = [
    ["Target", colours.start, "dot"],
    ["Its predicted move", colours.start, "line"],
    ["Chaser", colours.goal, "diamond"],
  ];
  const contest: Key[] = [
    ["Frightened", colours.goal, "hollow"],
    ["Power pill", colours.pill, "ring"],
  ];
  return style === CONTEST ? [...always, ...contest] : always;
}
