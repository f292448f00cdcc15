// Makes elements. Text only ever becomes a text node or an attribute's value, never markup.

import { effect, type Reader } from "../reactive";

type Value = string | number | boolean | undefined;
type Listeners = {
  [Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void;
};

/** A function is followed as it changes. `false` and `undefined` leave the attribute out. */
export interface Attributes {
  on?: Listeners;
  [name: string]: Value | Reader<Value> | Listeners;
}

export type Content = Node | string | false | undefined | Content[] | (() => Content);

function nodesOf(content: Content): (Node | string)[] {
  if (Array.isArray(content)) return content.flatMap(nodesOf);
  if (typeof content !== "function") return content ? [content] : [];
  // What changes lies between two marks, so it needs no element of its own.
  const [first, last] = [new Comment(), new Comment()];
  const fragment = new DocumentFragment();
  fragment.append(first, last);
  effect(() => {
    const nodes = nodesOf(content());
    while (first.nextSibling !== last) first.nextSibling?.remove();
    last.before(...nodes);
  });
  return [fragment];
}

function filled<Made extends Element>(
  element: Made,
  { on = {}, ...attributes }: Attributes,
  content: Content,
): Made {
  for (const [name, value] of Object.entries(attributes)) {
    const set = (now: unknown): void => {
      if (now === false || now === undefined) element.removeAttribute(name);
      else element.setAttribute(name, now === true ? "" : String(now));
    };
    if (typeof value === "function") effect(() => set(value()));
    else set(value);
  }
  for (const [name, listener] of Object.entries(on)) {
    element.addEventListener(name, listener as EventListener);
  }
  element.append(...nodesOf(content));
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, content);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...content: Content[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** Keeps style properties up to date. The page's policy forbids the `style` attribute. */
export function styled<Made extends HTMLElement>(
  element: Made,
  properties: Reader<Record<string, string>>,
): Made {
  effect(() => {
    for (const [name, value] of Object.entries(properties()))
      element.style.setProperty(name, value);
  });
  return element;
}

/** Whether a key is for a shortcut: not typed into a field, and not one of the browser's own. */
export function isPlainKey(event: KeyboardEvent): boolean {
  const inField =
    event.target instanceof Element &&
    event.target.matches("input:not([type=radio], [type=checkbox]), select, dialog *");
  return !(inField || event.ctrlKey || event.metaKey || event.altKey);
}
