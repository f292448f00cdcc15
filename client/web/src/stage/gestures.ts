// The mouse, the pen and fingers on a stage.

import { type Cell, contains, type Point, whole } from "../cells";
import type { Handle, Stage } from "./stage";

const HANDLE_PIXELS = 16;
const CLICK_PIXELS = 4;
const PIXELS_PER_LINE = 32;
const ZOOM_PER_PIXEL = 0.0028;
const ZOOM_PER_PIXEL_PINCHED = 0.012; // A touchpad's pinch comes as a wheel with Ctrl.

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function followGestures(stage: Stage): void {
  const { canvas, camera, options } = stage;
  const pressed = new Map<number, Point>();
  let corner: Point = { x: 0, y: 0 }; // Of the pane in use, which a drag keeps to.
  let drag: ((cell: Cell) => void) | undefined; // None while it pans.
  let travelled = 0;

  function pixelOf({ offsetX: x, offsetY: y }: MouseEvent): Point {
    if (pressed.size === 0) corner = stage.cornerOfPaneAt({ x, y });
    return { x: x - corner.x, y: y - corner.y };
  }

  function handleAt(pixel: Point): Handle | undefined {
    const gap = ({ centre }: Handle): number => {
      const point = centre();
      return point ? distance(camera.toPane(point), pixel) : Number.POSITIVE_INFINITY;
    };
    const nearest = stage.handles.items().toSorted((a, b) => gap(a) - gap(b))[0];
    const reach = Math.max(HANDLE_PIXELS, camera.pose().scale / 2);
    return nearest && gap(nearest) <= reach ? nearest : undefined;
  }

  function hover(pixel: Point): void {
    const point = camera.toMap(pixel);
    const handle = handleAt(pixel);
    stage.cursor.set(contains(whole(stage.shape), point) ? stage.cellAt(point) : undefined);
    canvas.style.cursor = handle ? "move" : options.tool?.() ? "crosshair" : "grab";
  }

  function pinch(from: Point, to: Point, other: Point): void {
    const middle = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
    const factor = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
    camera.drag({ x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 }, factor, middle);
  }

  canvas.addEventListener("pointerdown", (event) => {
    const pixel = pixelOf(event);
    const point = camera.toMap(pixel);
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    drag = undefined;
    travelled = Number.POSITIVE_INFINITY;
    if (pressed.size > 1 || event.button !== 0) return;
    drag = handleAt(pixel)?.moveTo;
    if (!contains(whole(stage.shape), point)) return;
    drag ??= options.tool?.()?.press(stage.cellAt(point));
    travelled = 0;
  });

  canvas.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    const last = pressed.get(event.pointerId);
    if (last) {
      const other = [...pressed.values()].find((finger) => finger !== last);
      pressed.set(event.pointerId, pixel);
      travelled += distance(last, pixel);
      if (other) pinch(last, pixel, other);
      else if (drag) drag(stage.cellAt(camera.toMap(pixel)));
      else camera.drag({ x: pixel.x - last.x, y: pixel.y - last.y });
    }
    hover(pixel);
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!drag && travelled < CLICK_PIXELS) stage.pick(camera.toMap(pixelOf(event)));
  });
  canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => stage.cursor.set(undefined));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_LINE);
      const rate = event.ctrlKey ? ZOOM_PER_PIXEL_PINCHED : ZOOM_PER_PIXEL;
      camera.zoom(Math.exp(-pixels * rate), pixelOf(event));
    },
    { passive: false },
  );
}
