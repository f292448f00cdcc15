// What the user must be told, whichever view is open.

import { connection } from "../api/connection";
import { state, untracked } from "../reactive";
import { iconButton } from "./controls";
import { h } from "./dom";
import { explanation } from "./format";

const MOST_SHOWN = 3;
const SHOWN_MILLIS = 15_000;

const texts = state<string[]>([]);

function dismiss(text: string): void {
  texts.set(texts().filter((other) => other !== text));
}

export function notify(text: string): void {
  if (untracked(texts).includes(text)) return;
  texts.set([...untracked(texts), text].slice(-MOST_SHOWN));
  setTimeout(dismiss, SHOWN_MILLIS, text);
}

/** For the failure of something that the user did, such as "The edit was not made." */
export function reportAs(outcome: string): (error: unknown) => void {
  return (error) => notify(`${outcome} ${explanation(error)}`);
}

export function notices(): HTMLElement {
  const notice = (text: string): HTMLElement =>
    h(
      "div",
      { class: "notice", role: "alert" },
      h("span", {}, text),
      iconButton("close", "Dismiss", () => dismiss(text)),
    );
  const lost = h(
    "div",
    { class: "notice lost", role: "alert" },
    "The connection to the server is lost, so what you see may be out of date. Trying again…",
  );
  return h(
    "div",
    { class: "notices" },
    () => connection() === "lost" && lost,
    () => texts().map(notice),
  );
}
