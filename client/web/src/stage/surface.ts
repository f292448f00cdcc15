import type { Size } from "../cells";
import { frameEffect, onCleanup, type Reader, sameJson, state } from "../reactive";

/** The size of an element, as it changes. */
export function sizeOf(element: Element): Reader<Size> {
  const size = state({ width: 0, height: 0 }, sameJson);
  const observer = new ResizeObserver(([{ contentRect }]) =>
    size.set({ width: contentRect.width, height: contentRect.height }),
  );
  observer.observe(element);
  onCleanup(() => observer.disconnect());
  return size;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

/** Draws a canvas afresh, in CSS pixels, in the frame after anything that `draw` read changes. */
export function keepDrawn(
  canvas: HTMLCanvasElement,
  size: Reader<Size>,
  draw: (context: CanvasRenderingContext2D) => void,
): void {
  const context = contextOf(canvas);
  frameEffect(() => {
    const width = Math.round(size().width * devicePixelRatio);
    const height = Math.round(size().height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (width === 0 || height === 0) return;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineCap = "round";
    context.lineJoin = "round";
    draw(context);
  });
}
