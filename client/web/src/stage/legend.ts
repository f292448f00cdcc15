import type { Reader } from "../reactive";
import { type Content, h, styled } from "../ui/dom";

/** Several colours make a ramp. A mark is also told by its shape, not by its colour alone. */
export type Key = [
  label: string,
  colour: string | string[],
  shape?: "line" | "dot" | "diamond" | "hollow" | "ring" | "up" | "down",
];

export function legend(keys: Reader<Key[]>): HTMLElement {
  const entry = ([label, colour, shape]: Key): Content => {
    const ramp = Array.isArray(colour);
    const swatch = styled(h("i", { class: `swatch ${ramp ? "ramp" : (shape ?? "")}` }), () => ({
      "--swatch": ramp ? `linear-gradient(90deg, ${colour.join()})` : colour,
    }));
    return h("li", {}, swatch, label);
  };
  return h("ul", { class: "legend", "aria-label": "Legend" }, () => keys().map(entry));
}
