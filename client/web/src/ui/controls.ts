// Inputs, each bound to a state. All are the browser's own elements, so they work by keyboard.

import { derived, effect, type Reader, type State, sameJson } from "../reactive";
import { type Attributes, type Content, h } from "./dom";
import { type Icon, icon } from "./icons";

/** Values and their labels, in order. */
export type Choices<T extends string, Label = string> = (readonly [T, Label])[];

export function choicesOf<T extends string, Label>(labels: Record<T, Label>): Choices<T, Label> {
  return Object.entries(labels) as [T, Label][];
}

export function button(
  label: Content,
  click: () => void,
  attributes: Attributes = {},
): HTMLElement {
  return h("button", { type: "button", ...attributes, on: { click } }, label);
}

export function iconButton(
  name: Icon | Reader<Icon>,
  label: string | Reader<string>,
  click: () => void,
  attributes: Attributes = {},
): HTMLElement {
  const content = typeof name === "string" ? icon(name) : () => icon(name());
  return button(content, click, {
    class: "square",
    "aria-label": label,
    title: label,
    ...attributes,
  });
}

let controlsNamed = 0;

function uniqueName(): string {
  return `control-${controlsNamed++}`;
}

export function field(label: string, control: HTMLElement, ...beside: Content[]): HTMLElement {
  control.id = uniqueName();
  const line = h("div", { class: "line" }, control, beside);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), line);
}

export function select<T extends string>(
  chosen: State<T>,
  choices: Choices<T> | Reader<Choices<T>>,
  attributes: Attributes = {},
): HTMLSelectElement {
  const listed = typeof choices === "function" ? derived(choices, sameJson) : () => choices;
  const element = h("select", attributes, () =>
    listed().map(([value, label]) => h("option", { value }, label)),
  );
  element.addEventListener("change", () => chosen.set(element.value as T));
  effect(() => {
    listed();
    element.value = chosen();
  });
  return element;
}

/** A few choices, all in sight. */
export function segments<T extends string>(
  label: string,
  chosen: State<T>,
  choices: Choices<T, Content>,
  attributes: Attributes = {},
): HTMLElement {
  const name = uniqueName();
  const segment = ([value, content]: readonly [T, Content]): HTMLElement => {
    const input = h("input", { type: "radio", name, on: { change: () => chosen.set(value) } });
    effect(() => {
      input.checked = chosen() === value;
    });
    return h("label", {}, input, content);
  };
  const group = { class: "segments", role: "radiogroup", "aria-label": label, ...attributes };
  return h("fieldset", group, choices.map(segment));
}

export function checkbox(label: string, checked: State<boolean>): HTMLElement {
  const input = h("input", { type: "checkbox", on: { change: () => checked.set(input.checked) } });
  effect(() => {
    input.checked = checked();
  });
  return h("label", { class: "check" }, input, label);
}

/** `accept` returns what is wrong with a text, if anything, and the browser then says so. */
export function textInput(
  shown: Reader<string>,
  accept: (text: string) => string | undefined,
  attributes: Attributes = {},
): HTMLInputElement {
  const input = h("input", { type: "text", autocomplete: "off", ...attributes });
  input.addEventListener("change", () => {
    input.setCustomValidity(accept(input.value) ?? "");
    input.reportValidity();
  });
  effect(() => {
    input.value = shown();
    input.setCustomValidity("");
  });
  return input;
}

export function numberInput(value: State<number>, min: number, max: number, step = 1): HTMLElement {
  const input: HTMLInputElement = textInput(
    () => String(value()),
    () => {
      input.setCustomValidity("");
      if (input.validity.valid) value.set(input.valueAsNumber);
      return undefined;
    },
    { type: "number", required: true, min, max, step },
  );
  return input;
}

export function seedField(seed: State<number>): HTMLElement {
  const another = (): void => seed.set(1 + Math.floor(Math.random() * 99_999));
  const input = numberInput(seed, 0, Number.MAX_SAFE_INTEGER);
  return field("Seed", input, iconButton("dice", "Random seed", another));
}

export function slider(
  value: State<number>,
  max: Reader<number>,
  attributes: Attributes = {},
): HTMLInputElement {
  const input = h("input", { type: "range", max, ...attributes });
  input.addEventListener("input", () => value.set(input.valueAsNumber));
  effect(() => {
    max();
    input.value = String(value());
  });
  return input;
}
