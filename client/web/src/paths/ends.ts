// The start and the goal: markers to drag, buttons for the arrow keys, and fields to type in.

import { type Cell, cellText, nearestOn, parseCell } from "../cells";
import type { Reader, State } from "../reactive";
import { stepOf } from "../stage/keys";
import { type End, placeEnd } from "../stage/marks";
import { DEPTH } from "../stage/scene";
import type { Stage } from "../stage/stage";
import { field, textInput } from "../ui/controls";
import { h, styled } from "../ui/dom";

const FLOOR_KEYS: Record<string, number | undefined> = { PageUp: 1, PageDown: -1 };

/** Returns its field. `size` is the unit's, whose position is the corner of its body. */
export function showEnd(
  stage: Stage,
  end: End,
  cell: State<Cell | undefined>,
  size: Reader<number>,
): HTMLElement {
  const label = end === "start" ? "Start" : "Goal";
  const text = (): string => {
    const now = cell();
    return now ? cellText(now, stage.shape) : "";
  };
  const centre = () => {
    const now = cell();
    return now && { x: now.x + size() / 2, y: now.y + size() / 2 };
  };
  const goTo = (to: Cell): void => {
    cell.set(to);
    stage.floor.set(to.z);
    stage.camera.reveal(centre() ?? to);
  };

  stage.paint(DEPTH.marks, (scene) => {
    const now = cell();
    if (now) placeEnd(scene, end, now, size() / 2);
  });
  stage.handles.add({
    key: end[0],
    centre,
    moveTo: ({ x, y, z }) => {
      const half = (size() - 1) >> 1;
      cell.set(nearestOn(stage.shape, { x: x - half, y: y - half, z }));
    },
  });

  const keydown = (event: KeyboardEvent): void => {
    const [now, step, floors] = [cell(), stepOf(event), FLOOR_KEYS[event.key]];
    if (!now || !(step || floors)) return;
    event.preventDefault();
    const { x, y } = step ?? { x: 0, y: 0 };
    goTo(nearestOn(stage.shape, { x: now.x + x, y: now.y + y, z: now.z + (floors ?? 0) }));
  };
  const focus = (): void => {
    const now = cell();
    if (now) goTo(now);
  };
  const handle = h("button", {
    type: "button",
    class: "handle",
    "aria-label": () => `${label} marker, at ${text()}`,
    hidden: () => !cell(),
    on: { keydown, focus },
  });
  stage.floating.append(
    styled(handle, () => {
      const { x, y } = stage.camera.toPane(centre() ?? { x: 0, y: 0 });
      return { translate: `${x}px ${y}px` };
    }),
  );

  const accept = (typed: string): string | undefined => {
    const to = parseCell(typed);
    const last = nearestOn(stage.shape, { x: Infinity, y: Infinity, z: Infinity });
    if (!to || to.x > last.x || to.y > last.y || to.z > last.z) {
      return `Give a cell from ${cellText({ x: 0, y: 0, z: 0 }, stage.shape)} to ${cellText(last, stage.shape)}.`;
    }
    goTo(to);
    return undefined;
  };
  return field(label, textInput(text, accept));
}
