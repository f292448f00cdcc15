import { clamp, type Point, type Size } from "../cells";
import { derived, frameEffect, type Reader, state, untracked } from "../reactive";
import { stillness } from "../ui/theme";

const MOST_PIXELS_PER_CELL = 96;
const MOST_PIXELS_WHEN_FITTED = 48;
const MARGIN_PIXELS = 20;
const GLIDE_MILLIS = 55; // For what is left of the way to shrink by a factor of e.

/** The point of the map in the middle of a pane, and the pixels that a cell takes. */
export interface Pose extends Point {
  scale: number;
}

export function scaleToFit(map: Size, pane: Size): number {
  const room = (pixels: number): number => Math.max(1, pixels - 2 * MARGIN_PIXELS);
  return Math.min(room(pane.width) / map.width, room(pane.height) / map.height);
}

/** Which part of a map a pane shows. It shows the whole, at any size, until it is moved. */
export class Camera {
  readonly pose: Reader<Pose>;
  private readonly fitted: Reader<Pose>;
  private readonly wanted = state<Pose | undefined>(undefined);
  private readonly gliding = state<{ pose: Pose; time: number } | undefined>(undefined);

  constructor(
    private readonly map: Size,
    private readonly pane: Reader<Size>,
  ) {
    this.fitted = derived(() => ({
      x: map.width / 2,
      y: map.height / 2,
      scale: Math.min(MOST_PIXELS_WHEN_FITTED, scaleToFit(map, pane())),
    }));
    this.pose = () => this.gliding()?.pose ?? this.target();
    frameEffect(() => this.glide());
  }

  /** Where it will come to rest. */
  target(): Pose {
    return this.wanted() ?? this.fitted();
  }

  toMap(pixel: Point, { x, y, scale }: Pose = this.pose()): Point {
    const { width, height } = this.pane();
    return { x: x + (pixel.x - width / 2) / scale, y: y + (pixel.y - height / 2) / scale };
  }

  toPane(point: Point, { x, y, scale }: Pose = this.pose()): Point {
    const { width, height } = this.pane();
    return { x: width / 2 + (point.x - x) * scale, y: height / 2 + (point.y - y) * scale };
  }

  fit(): void {
    this.glideTo(undefined);
  }

  /** Keeps the point under the pixel `about` where it is. */
  zoom(factor: number, about?: Point): void {
    this.glideTo(this.zoomed(this.target(), factor, about));
  }

  /** Follows fingers, at once. */
  drag(by: Point, factor = 1, about?: Point): void {
    const { x, y, scale } = this.zoomed(this.pose(), factor, about);
    this.gliding.set(undefined);
    this.wanted.set(this.kept({ x: x - by.x / scale, y: y - by.y / scale, scale }));
  }

  /** Moves no more than is needed to show a point. */
  reveal(point: Point): void {
    const { x, y, scale } = this.target();
    const reach = (pixels: number): number => Math.max(0, pixels / 2 - MARGIN_PIXELS) / scale;
    const [across, down] = [reach(this.pane().width), reach(this.pane().height)];
    const centre = {
      x: clamp(x, point.x - across, point.x + across),
      y: clamp(y, point.y - down, point.y + down),
    };
    if (centre.x !== x || centre.y !== y) this.glideTo({ ...centre, scale });
  }

  private zoomed(from: Pose, factor: number, about?: Point): Pose {
    const scale = clamp(from.scale * factor, this.fitted().scale / 2, MOST_PIXELS_PER_CELL);
    const anchor = about ? this.toMap(about, from) : from;
    const kept = from.scale / scale;
    return {
      x: anchor.x + (from.x - anchor.x) * kept,
      y: anchor.y + (from.y - anchor.y) * kept,
      scale,
    };
  }

  private kept({ x, y, scale }: Pose): Pose {
    return { x: clamp(x, 0, this.map.width), y: clamp(y, 0, this.map.height), scale };
  }

  private glideTo(pose: Pose | undefined): void {
    if (!stillness.matches) this.gliding.set({ pose: this.pose(), time: performance.now() });
    this.wanted.set(pose && this.kept(pose));
  }

  // The centre and the size of a pixel move in step, which holds the anchor of a zoom still.
  private glide(): void {
    const from = this.gliding();
    if (!from) return;
    const to = untracked(() => this.target());
    const time = performance.now();
    const left = Math.exp((from.time - time) / GLIDE_MILLIS);
    const between = (begin: number, end: number): number => end + (begin - end) * left;
    const pose = {
      x: between(from.pose.x, to.x),
      y: between(from.pose.y, to.y),
      scale: 1 / between(1 / from.pose.scale, 1 / to.scale),
    };
    const arrived =
      Math.hypot(pose.x - to.x, pose.y - to.y) * to.scale < 0.5 &&
      Math.abs(pose.scale / to.scale - 1) < 0.001;
    this.gliding.set(arrived ? undefined : { pose, time });
  }
}
