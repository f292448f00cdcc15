// The units that games are moving on the live map.

import { call } from "../../api/calls";
import { readOnly } from "../../api/connection";
import { remote, ticker } from "../../api/remote";
import type { Profile } from "../../api/types";
import { type Cell, cellOf, clamp, contains, type Point } from "../../cells";
import { unitOf } from "../../map/terrain";
import { derived } from "../../reactive";
import { badge, circle, Legs } from "../../stage/marks";
import { DEPTH, type Scene } from "../../stage/scene";
import { count } from "../../ui/format";
import { facts, note, problem } from "../../ui/panel";
import { palette } from "../../ui/theme";
import { type Route, routeOf } from "../answer";
import type { Overlay } from "../bench";

const POLL_MILLIS = 200;
const PICK_PIXELS = 14;

interface Walker {
  start: Cell;
  goal: Cell;
  route: Route;
  profile: Profile;
  /** From its position to its centre. */
  inset: number;
}

function drawWalkers(scene: Scene, walkers: Walker[]): void {
  const legs = new Legs(scene);
  const [moving, stuck] = [new Path2D(), new Path2D()];
  const radius = clamp(0.3 * scene.scale, 3, 9);
  for (const { start, route, inset } of walkers) {
    legs.add(route.cells, inset, route.hops);
    if (start.z !== scene.floor || !contains(scene.visible, start)) continue;
    const { x, y } = scene.at(start, inset);
    if (route.cells.length > 0) circle(moving, { x, y }, radius);
    else stuck.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
  scene.context.globalAlpha = 0.5;
  legs.draw(scene.colours.start, 1, { cased: false });
  scene.context.globalAlpha = 1;
  badge(scene, moving, scene.colours.start);
  badge(scene, stuck, scene.colours.ink);
}

export const sessionOverlay: Overlay = ({ stage, workspace, trip }) => {
  const ticks = ticker(POLL_MILLIS);
  const { value, error } = remote(
    workspace.liveName,
    (map, signal) => call("InspectService/ListSessions", { map }, signal),
    () => !readOnly() && ticks(), // Such a token is refused every time.
  );
  const walkers = derived((): Walker[] =>
    (value()?.groups ?? []).flatMap(({ profile = {}, sessions = [] }) => {
      const inset = unitOf(trip.map.info() ?? {}, profile).size / 2;
      return sessions.map(({ start, goal, path }) => ({
        start: cellOf(start),
        goal: cellOf(goal),
        route: routeOf(path),
        profile,
        inset,
      }));
    }),
  );
  stage.paint(DEPTH.detail, (scene) => drawWalkers(scene, walkers()));
  stage.explain(() => [
    ["Unit", palette().start, "dot"],
    ["Unit with no path", palette().ink],
  ]);

  stage.pickers.add((point: Point) => {
    const gap = ({ start, inset }: Walker): number =>
      Math.hypot(start.x + inset - point.x, start.y + inset - point.y);
    const reach = Math.max(1, PICK_PIXELS / stage.camera.pose().scale);
    const [nearest] = walkers()
      .filter((walker) => walker.start.z === stage.floor() && gap(walker) <= reach)
      .sort((a, b) => gap(a) - gap(b));
    if (!nearest) return;
    trip.start.set(nearest.start);
    trip.goal.set(nearest.goal);
    trip.chosenProfile.set(nearest.profile);
  });

  const advice = (): string => {
    if (workspace.inScratch()) return "They are on the live map, and do not see the scratch copy.";
    return walkers().length > 0
      ? "Click a unit to take over its start, goal and profile, and see why it goes that way."
      : "Sessions that any client opens on this map appear here as they move.";
  };
  return [
    facts(
      ["Open sessions", () => value() && count(value()?.count)],
      ["Shown", () => value() && count(walkers().length)],
    ),
    note(derived(advice)),
    problem(error),
  ];
};
