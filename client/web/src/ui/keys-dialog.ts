import { button } from "./controls";
import { h } from "./dom";
import { note } from "./panel";

const KEYS: [keys: string, effect: string][] = [
  [
    "← ↑ → ↓",
    "Move the cursor, or the start or goal that has the focus. With Shift, by ten cells.",
  ],
  ["S G", "Put the start, or the goal, at the cursor"],
  ["Space", "Use the tool at the cursor. Hold it and move to draw a line."],
  ["1 2 3 4", "Choose a tool"],
  ["+ − 0", "Zoom in, zoom out, fit the map"],
  ["PageUp PageDown", "Go up or down a floor"],
  ["?", "Show this list"],
];

export function keysDialog(): HTMLDialogElement {
  const entry = ([keys, effect]: [string, string]): HTMLElement[] => [
    h(
      "dt",
      {},
      keys.split(" ").map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, effect),
  ];
  const dialog: HTMLDialogElement = h(
    "dialog",
    { "aria-label": "Keys" },
    h("h2", {}, "Keys"),
    note("Tab to the map, or click it. Drag to pan, and scroll or pinch to zoom."),
    h("dl", { class: "keys" }, KEYS.map(entry)),
    h(
      "div",
      { class: "actions" },
      button("Close", () => dialog.close()),
    ),
  );
  return dialog;
}
