// The Exploration view: replays an explorer's trips through a maze that it has never seen.

import { remote } from "../api/remote";
import type { ExplorationStatus, Strategy } from "../api/types";
import type { Shape } from "../cells";
import { toolbar } from "../map/toolbar";
import { Workspace } from "../map/workspace";
import { mazeSource } from "../mazes/source";
import { derived, effect, keyed, sameJson, state, untracked } from "../reactive";
import {
  button,
  type Choices,
  checkbox,
  choicesOf,
  field,
  iconButton,
  numberInput,
  seedField,
  select,
  slider,
} from "../ui/controls";
import { type Content, h, styled } from "../ui/dom";
import { count, plural } from "../ui/format";
import { facts, note, row, section, view } from "../ui/panel";
import { stillness } from "../ui/theme";
import { floorStage, type Mode } from "./floor-stage";
import { Replay } from "./replay";
import { solid } from "./solid";
import { findWalk, type Walk } from "./walk";

const STRATEGIES: Record<Strategy, string> = {
  STRATEGY_SCOUT: "Scout",
  STRATEGY_HOMING: "Scout, told where the exit is",
  STRATEGY_FREEDOM: "Freedom",
  STRATEGY_PLAIN: "Plain Trémaux",
  STRATEGY_FORGETFUL: "Forgetful",
  STRATEGY_DOWN_FIRST: "Down first",
  STRATEGY_UP_FIRST: "Up first",
};

const ENDINGS: Partial<Record<ExplorationStatus, string>> = {
  EXPLORATION_STATUS_UNREACHABLE:
    "It entered every room that it could reach, and none is the exit.",
  EXPLORATION_STATUS_LIMIT_REACHED:
    "Its route had not settled after all the steps that a replay holds.",
};

const SPEEDS: Choices<string> = [5, 30, 200, 2000, 20_000].map((speed) => [
  String(speed),
  `${count(speed)} steps a second`,
]);
const MOST_ROOMS_A_SIDE = 64;
const MOST_TRIPS_LISTED = 40;

const rooms = { across: state(12), down: state(12), floors: state(5) };
const seed = state(1);
const strategy = state<Strategy>("STRATEGY_SCOUT");
const following = state(true);

function transport(replay: Replay): HTMLElement {
  const where = derived(() => {
    const now = replay.moment();
    if (!now) return "";
    const { first, last } = now.trip;
    return `Trip ${now.walk.trips.indexOf(now.trip) + 1}, step ${count(now.place - first)} of ${count(last - first)}`;
  });
  return h(
    "div",
    { class: "transport" },
    iconButton(
      () => (replay.playing() ? "pause" : "play"),
      () => (replay.playing() ? "Pause" : "Play"),
      () => (replay.playing() ? replay.playing.set(false) : replay.play()),
      { class: "square primary" },
    ),
    slider(replay.place, replay.last, { "aria-label": "Place in the walk" }),
    h("output", { "aria-label": "Step", "aria-live": "off" }, where),
    select(replay.stepsPerSecond, SPEEDS, { "aria-label": "Speed" }),
    checkbox("Follow floors", following),
  );
}

function tripList(walk: Walk | undefined, replay: Replay): Content {
  const trips = walk?.trips.slice(0, MOST_TRIPS_LISTED) ?? [];
  const longest = Math.max(...trips.map(({ first, last }) => last - first));
  const { status, trips: counted = 0 } = walk?.outcome.exploration ?? {};
  const needed = status === "EXPLORATION_STATUS_CONVERGED" ? counted : trips.length;
  const current = derived(() => replay.moment()?.trip);
  return trips.map((trip, index) =>
    button(
      [
        h("span", {}, index < needed ? `Trip ${index + 1}` : "Again"),
        styled(h("i"), () => ({ "--share": `${(100 * (trip.last - trip.first)) / longest}%` })),
        h("span", {}, plural(trip.last - trip.first, "step")),
      ],
      () => replay.place.set(trip.first),
      { "aria-current": () => current() === trip && "true" },
    ),
  );
}

function stages(workspace: Workspace, replay: Replay, shape: Shape, stride: number): Content {
  const mode = state<Mode>("move");
  const moment = () =>
    sameJson(replay.moment()?.walk.lattice.shape, shape) ? replay.moment() : undefined;
  const stage = floorStage(workspace, shape, stride, moment, mode);
  const floor = derived(() => (following() ? moment()?.explorer().z : undefined));
  effect(() => {
    const z = floor();
    if (z !== undefined) stage.floor.set(z);
  });
  const tools: Parameters<typeof toolbar<Mode>>[2] = [
    ["move", "Move", "move"],
    ["wall", "Wall", "wall"],
    ["up", "Way up", "up"],
    ["down", "Way down", "down"],
  ];
  const hint = (): string | false =>
    mode() !== "move" &&
    (mode() === "wall"
      ? "Click between two rooms to open or close the way."
      : "Click a room to open or close the way.");
  return [
    toolbar(workspace, mode, shape.depth > 1 ? tools : tools.slice(0, 2), h("span", {}, hint)),
    h("div", { class: "split" }, stage.element, shape.depth > 1 && solid(stage, moment)),
    transport(replay),
  ];
}

export function exploreView(): HTMLElement {
  const source = mazeSource(() => ({
    generator: "GENERATOR_DECOY",
    width: 2 * rooms.across() - 1,
    height: 2 * rooms.down() - 1,
    depth: 2 * rooms.floors() - 1,
    seed: String(seed()),
  }));
  const workspace = new Workspace(source.name, source.renew);
  const { map } = workspace;
  const { value: walk, error } = remote(
    () => (map.name() === undefined ? undefined : { map: map.name(), strategy: strategy() }),
    findWalk,
    map.version,
  );
  const replay = new Replay(walk);
  const begun = derived(() => walk() !== undefined);
  effect(() => begun() && !stillness.matches && untracked(() => replay.play()));

  const measure = (read: (outcome: Walk["outcome"]) => string | number | undefined) => () => {
    const now = walk();
    return now && count(read(now.outcome));
  };
  const shortest = (): string | undefined => {
    const steps = walk()?.outcome.shortest;
    return walk() && (steps === undefined ? "none" : count(steps));
  };
  const ending = () =>
    ENDINGS[walk()?.outcome.exploration?.status ?? "EXPLORATION_STATUS_UNSPECIFIED"];
  const panel = [
    source.panel(
      row(
        field("Rooms wide", numberInput(rooms.across, 2, MOST_ROOMS_A_SIDE)),
        field("Long", numberInput(rooms.down, 2, MOST_ROOMS_A_SIDE)),
        field("Floors", numberInput(rooms.floors, 1, MOST_ROOMS_A_SIDE)),
      ),
      seedField(seed),
    ),
    section(
      "Explorer",
      field("Strategy", select(strategy, choicesOf(STRATEGIES))),
      facts(
        ["First trip (D1)", measure(({ exploration }) => exploration?.firstTrip)],
        ["Final route (D)", measure(({ exploration }) => exploration?.route)],
        ["Shortest possible", shortest],
        ["Trips needed (N)", measure(({ exploration }) => exploration?.trips)],
        ["Steps in all (TD)", measure(({ exploration }) => exploration?.total)],
      ),
      () => ending() && note(h("strong", { role: "status" }, ending())),
    ),
    section(
      "Trips",
      h("div", { class: "trips" }, () => tripList(walk(), replay)),
    ),
  ];
  const work = keyed(
    () => {
      const now = walk();
      return now && { shape: now.lattice.shape, stride: now.stride };
    },
    (kind) =>
      kind
        ? stages(workspace, replay, kind.shape, kind.stride)
        : source.absence(() => map.error() ?? error()),
  );
  return view(panel, work);
}
