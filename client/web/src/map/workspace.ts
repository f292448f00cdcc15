import { call } from "../api/calls";
import { readOnly } from "../api/connection";
import type { Change } from "../api/types";
import { effect, onCleanup, type Reader, state, untracked } from "../reactive";
import { button, choicesOf, segments } from "../ui/controls";
import { type Content, h } from "../ui/dom";
import { notify } from "../ui/notices";
import { FollowedMap } from "./followed-map";
import { dropScratch, forkScratch, isOwnScratch } from "./scratch";

/** Applies an edit after all that came before it. */
export type Editor = (changes: (name: string) => Change[] | Promise<Change[]>) => Promise<void>;

/**
 * A map that is open for editing. The first edit forks it, and from then on the fork is what is
 * shown and edited, unless the user turns to the live map.
 */
export class Workspace {
  readonly map: FollowedMap;
  private readonly target = state<"scratch" | "live">("scratch");
  private readonly scratch = state<string | undefined>(undefined);
  private edits: Promise<unknown> = Promise.resolve();
  private opened = {}; // Stands for one opening of one map or its copy, which an edit in the queue may outlive.

  /** `replace` is as for a FollowedMap. */
  constructor(
    readonly liveName: Reader<string | undefined>,
    replace: () => boolean = () => false,
  ) {
    effect(() => {
      liveName();
      onCleanup(() => {
        this.target.set("scratch");
        this.discard();
      });
    });
    const shown = (): string | undefined => (this.inScratch() ? this.scratch() : liveName());
    this.map = new FollowedMap(shown, (gone) => this.lose(gone) || replace());
  }

  inScratch(): boolean {
    return this.target() === "scratch" && this.scratch() !== undefined;
  }

  /** Its edits go where edits go now, whatever the user chooses before they are sent. */
  editor(): Editor {
    const [opened, target] = [this.opened, this.target()];
    return (changes) => {
      const apply = async (): Promise<void> => {
        const live = this.liveName();
        if (live === undefined || opened !== this.opened) return;
        const name = target === "live" || isOwnScratch(live) ? live : await this.fork(live, opened);
        if (name) await call("MapService/EditMap", { name, changes: await changes(name) });
      };
      const done = this.edits.then(apply);
      this.edits = done.catch(() => {});
      return done;
    };
  }

  /** Says where edits go, and lets the user choose. */
  switcher(): Content {
    const status = (): Content => {
      if (readOnly()) return h("span", {}, "The token is read-only, so nothing can be edited.");
      if (this.target() === "live") return h("strong", {}, "Edits here reach every client.");
      const discard = button("Discard copy", () => this.discard(), { class: "link" });
      return this.inScratch() && h("span", {}, "A copy: others' edits do not show here.", discard);
    };
    const choices = choicesOf({ scratch: "Scratch copy", live: "Live map" });
    return h(
      "div",
      { class: "switcher", hidden: () => isOwnScratch(this.liveName() ?? "") },
      h("span", { "aria-hidden": "true" }, "Edit"),
      segments("Where edits go", this.target, choices, { disabled: readOnly }),
      h("p", { role: "status" }, status),
    );
  }

  private async fork(live: string, opened: object): Promise<string | undefined> {
    const name = this.scratch() ?? (await forkScratch(live));
    if (opened === this.opened) this.scratch.set(name);
    else dropScratch(name);
    return this.scratch();
  }

  private discard(): void {
    this.opened = {};
    dropScratch(untracked(this.scratch));
    this.scratch.set(undefined);
  }

  private lose(name: string): boolean {
    if (name !== this.scratch()) return false;
    this.discard();
    notify("The server no longer has the scratch copy, so this is the live map again.");
    return true;
  }
}
