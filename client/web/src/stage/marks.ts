// Lines and symbols that the layers share.

import { type Area, type Cell, clamp, type Point } from "../cells";
import type { Scene } from "./scene";

type Context = CanvasRenderingContext2D;

const LEAST_PIXELS_DRAWN = 1.5;
// Past this many lines, wide ones would be slow to draw, and would run together.
const MOST_WIDE_LINES = 2000;
const OTHER_FLOOR_OPACITY = 0.28;

export function circle(path: CanvasPath, { x, y }: Point, radius: number): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

export function diamond(path: CanvasPath, { x, y }: Point, radius: number): void {
  path.moveTo(x, y - radius);
  path.lineTo(x + radius, y);
  path.lineTo(x, y + radius);
  path.lineTo(x - radius, y);
  path.closePath();
}

export function arrow(path: CanvasPath, from: Point, to: Point, barb: number): void {
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
  for (const turn of [-0.6, 0.6]) {
    path.moveTo(to.x - barb * Math.cos(heading + turn), to.y - barb * Math.sin(heading + turn));
    path.lineTo(to.x, to.y);
  }
}

export function stroke(context: Context, path: Path2D, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

export function fill(context: Context, path: Path2D, colour: string): void {
  context.fillStyle = colour;
  context.fill(path);
}

export function write(
  context: Context,
  text: string,
  at: Point,
  size: number,
  colour: string,
): void {
  context.font = `600 ${size}px Inter, system-ui, sans-serif`;
  context.textAlign = "center";
  context.fillStyle = colour;
  context.fillText(text, at.x, at.y + 0.36 * size);
}

type Canvas = Pick<Scene, "context" | "colours">;

/** A symbol with an edge that sets it off from whatever lies beneath. */
export function badge({ context, colours }: Canvas, path: Path2D, colour: string): void {
  stroke(context, path, colours.casing, 4);
  fill(context, path, colour);
}

export type End = "start" | "goal";

export function drawEnd(canvas: Canvas, end: End, at: Point, radius: number): void {
  const path = new Path2D();
  if (end === "start") circle(path, at, radius);
  else diamond(path, at, radius * 1.3);
  badge(canvas, path, canvas.colours[end]);
  if (radius >= 7)
    write(canvas.context, end[0].toUpperCase(), at, radius * 1.2, canvas.colours.casing);
}

export function placeEnd(scene: Scene, end: End, cell: Cell, inset = 0.5): void {
  scene.context.globalAlpha = cell.z === scene.floor ? 1 : OTHER_FLOOR_OPACITY;
  drawEnd(scene, end, scene.at(cell, inset), clamp(scene.scale * 0.4, 9, 16));
}

export function boxOf(scene: Scene, area: Area): [number, number, number, number] {
  const { x, y } = scene.at(area, 0);
  return [x, y, area.width * scene.scale, area.height * scene.scale];
}

export function outline(scene: Scene, area: Area): void {
  const [x, y, width, height] = boxOf(scene, area);
  const grown = Math.max(0, 3 - width / 2);
  const path = new Path2D();
  path.rect(x - grown, y - grown, width + 2 * grown, height + 2 * grown);
  stroke(scene.context, path, scene.colours.casing, 3);
  stroke(scene.context, path, scene.colours.ink, 1.25);
}

/** A line of one device pixel is drawn many times faster than a wider one, even twice over. */
function strokeHairline(context: Context, path: Path2D, colour: string, doubled: boolean): void {
  const thin = 1 / devicePixelRatio;
  stroke(context, path, colour, thin);
  context.translate(thin, thin);
  if (doubled) stroke(context, path, colour, thin);
}

/** A route's legs: those on the floor that is shown, those on others, and those that leap. */
export class Legs {
  private readonly here = new Path2D();
  private readonly elsewhere = new Path2D();
  private readonly leaps = new Path2D();
  private lines = 0;

  constructor(private readonly scene: Scene) {}

  /** Leaves out what is out of sight or too fine to see, so a million turns cost little. */
  add(cells: Cell[], inset = 0.5, hops?: Set<number>): this {
    const { floor, visible, scale, at } = this.scene;
    const [left, right] = [visible.x - 2 * inset, visible.x + visible.width];
    const [top, bottom] = [visible.y - 2 * inset, visible.y + visible.height];
    let drawing: Path2D | undefined;
    let pen = cells[0];
    for (let i = 1; i < cells.length; i++) {
      const [from, to] = [cells[i - 1], cells[i]];
      const hidden =
        Math.max(from.x, to.x) < left ||
        Math.min(from.x, to.x) > right ||
        Math.max(from.y, to.y) < top ||
        Math.min(from.y, to.y) > bottom;
      const near = from.z === floor || to.z === floor;
      const leap = near && (from.z !== to.z || hops?.has(i - 1));
      const path = hidden ? undefined : leap ? this.leaps : near ? this.here : this.elsewhere;
      if (path !== drawing) {
        const { x, y } = at(from, inset);
        drawing?.lineTo(x, y);
        path?.moveTo(x, y);
        [drawing, pen] = [path, from];
      }
      const gap = (Math.abs(to.x - pen.x) + Math.abs(to.y - pen.y)) * scale;
      if (path && (gap >= LEAST_PIXELS_DRAWN || i === cells.length - 1)) {
        const { x, y } = at(to, inset);
        path.lineTo(x, y);
        pen = to;
        this.lines++;
      }
    }
    return this;
  }

  draw(colour: string, width: number, { cased = true, elsewhere = true } = {}): void {
    const { context, colours } = this.scene;
    context.save();
    if (this.lines > MOST_WIDE_LINES) {
      strokeHairline(context, this.here, colour, width > 1);
    } else {
      if (cased) stroke(context, this.here, colours.casing, width + 2.5);
      stroke(context, this.here, colour, width);
    }
    context.setLineDash([0.5, 2.2 * width]);
    stroke(context, this.leaps, colour, width);
    context.setLineDash([]);
    context.globalAlpha *= OTHER_FLOOR_OPACITY;
    if (elsewhere) stroke(context, this.elsewhere, colour, 0.7 * width);
    context.restore();
  }
}

export function lineWidth({ scale }: Scene): number {
  return clamp(scale * 0.3, 2.5, 6);
}
