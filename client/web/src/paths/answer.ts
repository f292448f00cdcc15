// The path for the trip, and how the server found it.

import { call } from "../api/calls";
import { remote } from "../api/remote";
import type { Path } from "../api/types";
import { type Cell, cellsOf } from "../cells";
import { derived } from "../reactive";
import { Legs, lineWidth } from "../stage/marks";
import { DEPTH, type Scene } from "../stage/scene";
import { type Content, h } from "../ui/dom";
import { count, duration, plural } from "../ui/format";
import { figures, note, problem } from "../ui/panel";
import { palette } from "../ui/theme";
import type { Bench } from "./bench";
import { LAYERS, STATUSES } from "./words";

export interface Route {
  cells: Cell[];
  /** The places in `cells` where it enters a link. */
  hops: Set<number>;
}

export function routeOf({ waypoints, hops = [] }: Path = {}): Route {
  return { cells: cellsOf(waypoints), hops: new Set(hops.map(({ waypoint = 0 }) => waypoint)) };
}

export function drawRoute(scene: Scene, { cells, hops }: Route, unitSize: number): void {
  new Legs(scene).add(cells, unitSize / 2, hops).draw(scene.colours.path, lineWidth(scene));
}

export function showAnswer({ stage, trip, unit }: Bench): Content {
  const { value, error } = remote(
    () => trip.request(),
    (request, signal) => call("InspectService/ExplainPath", request, signal),
    trip.map.info, // Its indexes decide the layer.
  );
  const route = derived(() => routeOf(value()?.path));
  stage.paint(DEPTH.path, (scene) => {
    // Panes that are side by side each draw their own.
    if (stage.captions.items().length === 0) drawRoute(scene, route(), unit().size);
  });
  stage.explain(() => [["Path", palette().path, "line"]]);

  const layer = () => LAYERS[value()?.path?.layer ?? "LAYER_UNSPECIFIED"];
  const obstacle = derived(() => STATUSES[value()?.path?.status ?? "PATH_STATUS_UNSPECIFIED"]);
  const work = (): string => {
    const expanded = value()?.expanded;
    return expanded ? `${layer()[1]} It expanded ${plural(expanded, "cell")}.` : layer()[1];
  };
  return h(
    "section",
    { class: "answer", "aria-label": "Answer" },
    figures(
      ["Cost", () => value() && (obstacle() ? "No path" : count(value()?.path?.cost))],
      ["Search time", () => value() && duration(value()?.searchSeconds)],
      ["Answered by", () => value() && layer()[0]],
    ),
    note(() => (obstacle() ? h("strong", { role: "status" }, obstacle()) : work())),
    problem(error),
  );
}
