import { readOnly } from "../api/connection";
import { effect, lifetime, type State } from "../reactive";
import { segments } from "../ui/controls";
import { type Content, h, isPlainKey } from "../ui/dom";
import { type Icon, icon } from "../ui/icons";
import type { Workspace } from "./workspace";

/** The tools, each also under a digit, and where their edits go. The first tool edits nothing. */
export function toolbar<Name extends string>(
  workspace: Workspace,
  chosen: State<Name>,
  tools: [name: Name, label: string, icon: Icon][],
  ...settings: Content[]
): HTMLElement {
  const choose = (event: KeyboardEvent): void => {
    const tool = tools[Number(event.key) - 1];
    if (tool && isPlainKey(event) && !readOnly()) chosen.set(tool[0]);
  };
  document.addEventListener("keydown", choose, { signal: lifetime() });
  effect(() => readOnly() && chosen.set(tools[0][0]));
  const choices = tools.map(([name, label, symbol]): [Name, Content] => [
    name,
    [icon(symbol), label],
  ]);
  return h(
    "div",
    { class: "toolbar" },
    segments("Tool", chosen, choices, { disabled: readOnly }),
    settings,
    workspace.switcher(),
  );
}
