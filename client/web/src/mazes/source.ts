// Where a view's maze comes from: a recipe, or a map that the server already has.

import { call } from "../api/calls";
import { readOnly } from "../api/connection";
import { remote } from "../api/remote";
import type { MazeRecipe } from "../api/types";
import { watchCatalog } from "../map/catalog";
import { dropScratch, generateScratch } from "../map/scratch";
import { derived, effect, lifetime, onCleanup, type Reader, sameJson, state } from "../reactive";
import { mapName } from "../route";
import { button, type Choices, field, select } from "../ui/controls";
import { type Content, h } from "../ui/dom";
import { notify, reportAs } from "../ui/notices";
import { blank, note, problem } from "../ui/panel";

// A maze that has been replaced stays this long, for the calls about it that are under way.
const LINGER_MILLIS = 1500;

export interface MazeSource {
  /** The map that holds the maze. */
  name: Reader<string | undefined>;
  generated: Reader<boolean>;
  /** Makes it afresh, if it is of the viewer's own making, and then returns true. */
  renew(): boolean;
  /** Chooses the source, with `settings` for a recipe. */
  panel(...settings: Content[]): Content;
  /** Says why there is no maze to show, if that is known. */
  absence(error: Reader<unknown>): Content;
}

export function mazeSource(recipe: Reader<MazeRecipe>): MazeSource {
  const catalog = watchCatalog();
  const generated = derived(() => mapName() === "");
  const renewals = state(0);
  const life = lifetime();
  let made: string[] = [];
  let last: { question: unknown; name: string } | undefined;
  const own = remote(
    () => (generated() && !readOnly() ? { recipe: recipe(), renewals: renewals() } : undefined),
    async (question) => {
      // It is also asked again whenever the tab is shown, which must not undo the maze's edits.
      if (last && sameJson(last.question, question)) return last.name;
      const name = await generateScratch(question.recipe);
      last = { question, name };
      if (life.aborted) dropScratch(name);
      made.push(name);
      return name;
    },
  );
  effect(() => {
    const kept = own.value();
    for (const name of made.filter((other) => other !== kept))
      setTimeout(dropScratch, LINGER_MILLIS, name);
    made = made.filter((name) => name === kept);
    if (last?.name !== kept) last = undefined;
  });
  onCleanup(() => made.forEach(dropScratch));

  async function keep(): Promise<void> {
    const { generator = "", width, height, depth, seed } = recipe();
    const kind = generator.replace("GENERATOR_", "").toLowerCase().replace("_", "-");
    const name = `${kind}-${[width, height, depth].filter(Boolean).join("x")}-${seed}`;
    await call("MazeService/GenerateMaze", { name, recipe: recipe() });
    catalog.refresh();
    notify(`The maze, as generated, is now the map “${name}”.`);
  }

  const choices = (): Choices<string> => {
    const names = new Set(["", ...(catalog.value() ?? []).map(({ name = "" }) => name), mapName()]);
    return [...names].map((name) => [name, name || "Generate a new one"]);
  };
  return {
    name: derived(() => (generated() ? own.value() : mapName())),
    generated,
    renew: () => {
      renewals.set(renewals() + 1);
      return generated();
    },
    panel: (...settings) =>
      h(
        "section",
        {},
        field("Maze", select(mapName, choices, { on: { focus: catalog.refresh } })),
        h(
          "div",
          { class: "stack", hidden: () => !generated() },
          settings,
          button("Keep as a map", () => void keep().catch(reportAs("The maze was not kept.")), {
            class: "link",
            hidden: readOnly,
          }),
        ),
      ),
    absence: (error) => () => {
      if (generated() && readOnly()) {
        return blank(
          "The token is read-only",
          note("It cannot make a maze. Choose one of the server's maps."),
        );
      }
      const reason = (): unknown => (generated() ? own.error() : undefined) ?? error();
      return reason() !== undefined && blank("This maze cannot be shown", problem(reason));
    },
  };
}
