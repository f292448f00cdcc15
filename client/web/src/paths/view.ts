// The Paths view: one map, a trip on it, tools to edit it, and overlays.

import { readOnly } from "../api/connection";
import type { MapJson } from "../api/types";
import { type Cell, type Shape, shapeOf } from "../cells";
import { type Catalog, watchCatalog } from "../map/catalog";
import { Ground } from "../map/ground";
import { showLinks } from "../map/links";
import { Workspace } from "../map/workspace";
import { derived, effect, keyed, proxy, type State, state } from "../reactive";
import { mapName } from "../route";
import { Stage } from "../stage/stage";
import { button, type Choices, choicesOf, field, segments, select } from "../ui/controls";
import { type Content, h } from "../ui/dom";
import { count, plural } from "../ui/format";
import { reportAs } from "../ui/notices";
import { blank, note, problem, row, section, view } from "../ui/panel";
import { showAnswer } from "./answer";
import type { Overlay } from "./bench";
import { Brush } from "./brush";
import { showEnd } from "./ends";
import { costMapOverlay } from "./overlays/cost-maps";
import { expansionOverlay } from "./overlays/expansions";
import { flowOverlay } from "./overlays/flow";
import { pathSetOverlay } from "./overlays/path-set";
import { regionOverlay } from "./overlays/regions";
import { sessionOverlay } from "./overlays/sessions";
import { profileField } from "./profile-field";
import { createSampleMap, SAMPLE_NAME } from "./sample-map";
import { Trip } from "./trip";
import { ALGORITHMS } from "./words";

const OVERLAYS = {
  None: () => undefined,
  "Shortest paths": pathSetOverlay,
  "Expanded cells": expansionOverlay,
  "Cost maps": costMapOverlay,
  Regions: regionOverlay,
  "Flow field": flowOverlay,
  "Live sessions": sessionOverlay,
} satisfies Record<string, Overlay>;
type OverlayName = keyof typeof OVERLAYS;
const COLOURFUL: OverlayName[] = ["Expanded cells", "Cost maps", "Regions"];

// It outlasts a change of map or of view.
const overlayName = state<OverlayName>("None");

interface Parts {
  panel?: Content;
  work?: Content;
}

function summaryOf(map: MapJson): string {
  const { width, height, depth } = shapeOf(map);
  const size = `${count(width)} × ${count(height)}${depth > 1 ? `, ${plural(depth, "floor")}` : ""}`;
  return `${size} · ${map.indexes?.ready ? "indexed" : "partly indexed"}`;
}

function openMap(workspace: Workspace, shape: Shape): Parts {
  const trip = new Trip(workspace.map, shape);
  const ground = new Ground(workspace.map, shape, trip.profile);
  const brush = new Brush(workspace);
  const stage: Stage = new Stage(shape, {
    label: "Map",
    tool: () => brush.tool(stage),
    describe: (cell: Cell) => describeLink(cell) ?? ground.describe(cell),
  });
  const bench = { stage, workspace, trip, unit: ground.unit };
  ground.showOn(stage);
  brush.showOn(stage, ground.unit);
  stage.explain(() => ground.keys());
  const describeLink = showLinks(stage, workspace.map);
  const firstFloor = derived(() => trip.start()?.z ?? 0);
  effect(() => stage.floor.set(firstFloor()));

  effect(() => ground.greyed.set(COLOURFUL.includes(overlayName())));

  const size = (): number => ground.unit().size;
  const overlays = Object.keys(OVERLAYS).map((name) => [name as OverlayName, name] as const);
  const panel = [
    section(
      "Trip",
      row(showEnd(stage, "start", trip.start, size), showEnd(stage, "goal", trip.goal, size)),
      row(
        profileField(trip, shape),
        field("Algorithm", select(trip.algorithm, choicesOf(ALGORITHMS))),
      ),
      showAnswer(bench),
    ),
    section(
      "Overlay",
      segments("Overlay", overlayName, overlays, { class: "chips" }),
      keyed(overlayName, (name) => OVERLAYS[name](bench)),
    ),
  ];
  return { panel, work: [brush.toolbar(), stage.element] };
}

function sampleButton(catalog: Catalog, kind: string): HTMLElement {
  const create = async (): Promise<void> => {
    await createSampleMap();
    catalog.refresh();
    mapName.set(SAMPLE_NAME);
  };
  const hidden = (): boolean =>
    readOnly() || (catalog.value()?.some(({ name }) => name === SAMPLE_NAME) ?? true);
  const click = (): void => void create().catch(reportAs("The sample map was not made."));
  return button("Add a sample map", click, { class: kind, hidden });
}

function welcome(catalog: Catalog): HTMLElement {
  return blank(
    "This server has no maps yet",
    note("Load one of your own, and it will appear here:"),
    h("code", {}, "keiro map load town town.map"),
    sampleButton(catalog, "primary"),
  );
}

/** The map that the address names, or else the first that there is, which then stays. */
function chosenMap(catalog: Catalog): State<string> {
  let first: string | undefined;
  const name = derived(() => {
    first ??= catalog.value()?.[0]?.name;
    return mapName() || first || "";
  });
  return proxy(name, mapName.set);
}

export function pathsView(): HTMLElement {
  const catalog = watchCatalog();
  const name = chosenMap(catalog);
  const opened = keyed(name, (live) => {
    const workspace = new Workspace(() => live || undefined);
    const { map } = workspace;
    const missing = (): Content =>
      live
        ? map.error() !== undefined && blank("This map cannot be shown", problem(map.error))
        : catalog.value() && welcome(catalog);
    const parts = keyed(
      map.shape,
      (shape): Parts => (shape ? openMap(workspace, shape) : { work: missing }),
    );
    return { map, parts };
  });

  const choices = (): Choices<string> => {
    const names = new Set([...(catalog.value() ?? []).map((map) => map.name ?? ""), name()]);
    return [...names].map((each) => [each, each || "No maps"]);
  };
  const picker = select(name, choices, {
    on: { focus: catalog.refresh, pointerdown: catalog.refresh },
  });
  const summary = derived(() => {
    const info = opened().map.info();
    return info && summaryOf(info);
  });
  return view(
    [
      h(
        "section",
        {},
        field("Map", picker),
        h("div", { class: "aside" }, note(summary), () => name() && sampleButton(catalog, "link")),
        problem(catalog.error),
      ),
      () => opened().parts().panel,
    ],
    () => opened().parts().work,
  );
}
