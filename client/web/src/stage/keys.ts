// The keyboard on a stage. Its cursor does whatever a pointer can.

import type { Cell, Point } from "../cells";
import { isPlainKey } from "../ui/dom";
import type { Stage } from "./stage";

export const ZOOM_STEP = 1.6;
const CELLS_WITH_SHIFT = 10;

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
};

/** How far an arrow key moves something. None for any other key. */
export function stepOf({ key, shiftKey }: KeyboardEvent): Point | undefined {
  const step = ARROWS[key];
  const cells = shiftKey ? CELLS_WITH_SHIFT : 1;
  return step && { x: step.x * cells, y: step.y * cells };
}

export function followKeys(stage: Stage): void {
  const { canvas, camera, options } = stage;
  let stroke: ((cell: Cell) => void) | undefined; // While Space is held.

  const cursor = (): Cell => stage.cellAt(stage.cursor() ?? camera.target());

  function moveCursor(by: Point): void {
    const cell = stage.cellAt({ x: cursor().x + by.x, y: cursor().y + by.y });
    stage.cursor.set(cell);
    camera.reveal({ x: cell.x + 0.5, y: cell.y + 0.5 });
    stroke?.(cell);
  }

  function zoom(factor: number): void {
    const cell = stage.cursor();
    camera.zoom(
      factor,
      cell && camera.toPane({ x: cell.x + 0.5, y: cell.y + 0.5 }, camera.target()),
    );
  }

  function press(): void {
    stroke ??= options.tool?.()?.press(cursor());
    if (!stroke) stage.pick({ x: cursor().x + 0.5, y: cursor().y + 0.5 });
  }

  const actions: Record<string, (() => void) | undefined> = {
    "+": () => zoom(ZOOM_STEP),
    "=": () => zoom(ZOOM_STEP),
    "-": () => zoom(1 / ZOOM_STEP),
    "0": () => camera.fit(),
    PageUp: () => stage.stepFloor(1),
    PageDown: () => stage.stepFloor(-1),
  };

  function actionOf(event: KeyboardEvent): (() => void) | undefined {
    if (options.withoutCursor) return actions[event.key];
    const step = stepOf(event);
    if (step) return () => moveCursor(step);
    if (event.key === " ") return press;
    const handle = stage.handles.items().find(({ key }) => key === event.key.toLowerCase());
    return handle ? () => handle.moveTo(cursor()) : actions[event.key];
  }

  const endStroke = (): void => {
    stroke = undefined;
  };
  canvas.addEventListener("keydown", (event) => {
    const action = isPlainKey(event) && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  canvas.addEventListener("keyup", ({ key }) => key === " " && endStroke());
  canvas.addEventListener("blur", endStroke);
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) stage.cursor.set(cursor());
  });
}
