// The parts of a view, and of the panel beside its stage.

import { derived, type Reader } from "../reactive";
import { type Content, h } from "./dom";
import { explanation } from "./format";

export function view(panel: Content, work: Content): HTMLElement {
  return h(
    "main",
    {},
    h("aside", { class: "panel", "aria-label": "Settings and results" }, panel),
    h("div", { class: "work" }, work),
  );
}

export function section(title: string, ...content: Content[]): HTMLElement {
  return h("section", { "aria-label": title }, h("h2", {}, title), content);
}

/** Side by side, in equal widths. */
export function row(...content: Content[]): HTMLElement {
  return h("div", { class: "row" }, content);
}

export function note(...content: Content[]): HTMLElement {
  return h("p", { class: "note" }, content);
}

export type Fact = [name: string, value: Reader<string | undefined>];

function list(kind: string, items: Fact[]): HTMLElement {
  const entry = ([name, read]: Fact): HTMLElement =>
    h(
      "div",
      {},
      h("dt", {}, name),
      h(
        "dd",
        {},
        derived(() => read() ?? "–"),
      ),
    );
  return h("dl", { class: kind }, items.map(entry));
}

/** A few results, in large type. */
export function figures(...items: Fact[]): HTMLElement {
  return list("figures", items);
}

export function facts(...items: Fact[]): HTMLElement {
  return list("facts", items);
}

/** Says why an answer is missing, for as long as it is. */
export function problem(error: Reader<unknown>): Content {
  const text = derived(() => error() !== undefined && explanation(error()));
  return () => text() && h("p", { class: "problem", role: "alert" }, text());
}

/** Stands where a stage would, when there is nothing to show on one. */
export function blank(title: string, ...content: Content[]): HTMLElement {
  return h("div", { class: "blank" }, h("h2", {}, title), content);
}
