import { svg } from "./dom";

// Strokes on a square of 16.
const ICONS = {
  close: "M4 4l8 8M12 4l-8 8",
  dice: "M4 2.5h8A1.5 1.5 0 0 1 13.5 4v8a1.5 1.5 0 0 1-1.5 1.5H4A1.5 1.5 0 0 1 2.5 12V4A1.5 1.5 0 0 1 4 2.5zM5.5 5.5h.01M8 8h.01M10.5 10.5h.01",
  down: "M3.5 6l4.5 4.5L12.5 6",
  erase: "M6.5 13.5l-4-4 7-7 4.5 4.5-6.5 6.5H14M5.5 6.5l4.5 4.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  help: "M5.8 5.8a2.2 2.2 0 1 1 3.3 1.9C8.4 8.1 8 8.6 8 9.5M8 12.3h.01",
  key: "M7.5 8.5l6-6M11.5 4.5l2 2M8 11a3 3 0 1 1-6 0 3 3 0 0 1 6 0z",
  minus: "M3.5 8h9",
  moon: "M13.5 9.5a5.8 5.8 0 1 1-7-7 5 5 0 0 0 7 7z",
  move: "M3.5 2.5l9 4.3-3.9 1.6-1.7 4.1z",
  paint: "M8 2.2c2.5 3 4.2 5.2 4.2 7.4a4.2 4.2 0 0 1-8.4 0C3.8 7.4 5.5 5.2 8 2.2z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3l8 5-8 5z",
  plus: "M3.5 8h9M8 3.5v9",
  step: "M3.5 3.5l6 4.5-6 4.5zM12.5 3.5v9",
  sun: "M10.7 8a2.7 2.7 0 1 1-5.4 0 2.7 2.7 0 0 1 5.4 0zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  up: "M3.5 10L8 5.5l4.5 4.5",
  wall: "M2 3.5h12v9H2zM2 8h12M8 3.5V8M5 8v4.5M11 8v4.5",
};

export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const attributes = { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}
