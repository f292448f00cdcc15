// A session's set of shortest paths, what walls have taken from it, and its choke points.

import { call, tell } from "../../api/calls";
import { hasCode } from "../../api/connection";
import { remote } from "../../api/remote";
import type { CellsJson, Reply, Subject } from "../../api/types";
import { type Cell, cellsOf, clamp, contains } from "../../cells";
import { derived, onLeave, sameJson } from "../../reactive";
import { badge, diamond } from "../../stage/marks";
import {
  drawPicture,
  type Picture,
  pictureOf,
  sampleAt,
  samplesOf,
  type Window,
  windowInSight,
} from "../../stage/picture";
import { DEPTH, type Scene } from "../../stage/scene";
import { pixel } from "../../ui/colour";
import { count } from "../../ui/format";
import { facts, note, problem } from "../../ui/panel";
import { isDark, palette } from "../../ui/theme";
import type { Overlay } from "../bench";

const IDLE_SECONDS = 600;
const LEAST_PIXELS_BETWEEN_CHOKES = 12;
const ID = "1";

type Reading = Reply<"SessionService/ReadSession">;

interface Question {
  subject: Subject;
  start: Cell;
  goal: Cell;
}

/** One session in a group of its own, which is opened afresh for another map or unit, or if lost. */
class OwnSession {
  private opened?: { subject: Subject; group: string | undefined };

  constructor() {
    onLeave(() => this.close());
  }

  async read(question: Question, signal: AbortSignal): Promise<Reading> {
    if (!sameJson(this.opened?.subject, question.subject)) this.close();
    const reused = this.opened !== undefined;
    try {
      return await this.moveAndRead(question, signal);
    } catch (error) {
      if (!reused || !hasCode(error, "not_found")) throw error;
      this.close();
      return this.moveAndRead(question, signal);
    }
  }

  private async moveAndRead(
    { subject, start, goal }: Question,
    signal: AbortSignal,
  ): Promise<Reading> {
    if (!this.opened) {
      const request = { map: subject.map, profile: subject.profile, idleSeconds: IDLE_SECONDS };
      this.opened = {
        subject,
        group: (await call("SessionService/OpenGroup", request, signal)).group,
      };
    }
    const { group } = this.opened;
    await call("SessionService/Tick", { group, opens: [{ id: ID, start, goal }] }, signal);
    const read = (cells: boolean): Promise<Reading> =>
      call("SessionService/ReadSession", { group, id: ID, cells, chokePoints: true }, signal);
    // A set that is too large to list can still be counted.
    return read(true).catch((error) =>
      hasCode(error, "resource_exhausted") ? read(false) : Promise.reject(error),
    );
  }

  private close(): void {
    if (this.opened) tell("SessionService/CloseGroup", { group: this.opened.group });
    this.opened = undefined;
  }
}

function pictureOfSet(
  window: Window,
  colour: string,
  { xy = [], z = [] }: CellsJson = {},
): Picture {
  const pixels = new Uint32Array(samplesOf(window).width * samplesOf(window).height);
  const word = pixel(colour);
  for (let i = 0; i < xy.length; i += 2) {
    const cell = { x: xy[i], y: xy[i + 1] };
    if ((z[i / 2] ?? 0) !== window.floor || !contains(window, cell)) continue;
    pixels[sampleAt(window, cell.x, cell.y)] = word;
  }
  return pictureOf(window, (sample) => pixels[sample]);
}

/** Of those in a row, as along a corridor, it draws only as many as stay apart. */
function drawChokes(scene: Scene, chokes: Cell[], inset: number): void {
  const marks = new Path2D();
  let last: Cell | undefined;
  for (const cell of chokes) {
    const gap = last ? Math.hypot(cell.x - last.x, cell.y - last.y) * scene.scale : Infinity;
    if (cell.z !== scene.floor || !contains(scene.visible, cell)) continue;
    if (gap < LEAST_PIXELS_BETWEEN_CHOKES) continue;
    diamond(marks, scene.at(cell, inset), clamp(0.22 * scene.scale, 4, 8));
    last = cell;
  }
  badge(scene, marks, scene.colours.ink);
}

function pathsText({ paths = "0", pathsLog10 = 0 }: Reading["set"] = {}): string {
  if (pathsLog10 < 9) return count(paths);
  const power = [...String(Math.floor(pathsLog10))].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `${(10 ** (pathsLog10 % 1)).toFixed(1)} × 10${power.join("")}`;
}

export const pathSetOverlay: Overlay = ({ stage, trip, unit }) => {
  const session = new OwnSession();
  const { value, error } = remote(
    () => {
      const [subject, start, goal] = [trip.subject(), trip.start(), trip.goal()];
      return subject && start && goal && { subject, start, goal };
    },
    (question, signal) => session.read(question, signal),
    trip.map.version,
  );

  // The set as it was when the trip last had other ends or another cost.
  let first: { trip: unknown; cells?: CellsJson } | undefined;
  const firstCells = derived(() => {
    const { session: { start, goal, path } = {}, set } = value() ?? {};
    const now = [start, goal, path?.cost, unit()];
    if (!sameJson(first?.trip, now)) first = { trip: now, cells: set?.cells };
    return first?.cells;
  });
  const window = windowInSight(stage);
  const was = derived(() => pictureOfSet(window(), palette().lost, firstCells()));
  const is = derived(() => pictureOfSet(window(), palette().set, value()?.set?.cells));
  const chokes = derived(() => cellsOf(value()?.set?.chokePoints).slice(1, -1));
  stage.paint(DEPTH.overlay, (scene) => {
    // It tints the ground, and leaves in sight the walls that have landed on it.
    scene.context.globalCompositeOperation = isDark() ? "lighten" : "darken";
    drawPicture(scene, was());
  });
  stage.paint(DEPTH.overlay, (scene) => drawPicture(scene, is()));
  stage.paint(DEPTH.pathMarks, (scene) => drawChokes(scene, chokes(), unit().size / 2));
  stage.explain(() => [
    ["On a shortest path", palette().set],
    ["Lost to walls", palette().lost],
    ["Choke point", palette().ink, "diamond"],
  ]);

  const cells = (): string => {
    const { paths, cells } = value()?.set ?? {};
    return paths && !cells ? "too many to show" : count((cells?.xy?.length ?? 0) / 2);
  };
  return [
    facts(
      ["Shortest paths", () => value() && pathsText(value()?.set)],
      ["Cells on any", () => value() && cells()],
      ["Choke points", () => value() && count(chokes().length)],
      ["Searches so far", () => value() && count(value()?.session?.searches)],
    ),
    note(() =>
      value()?.set?.complete || !value()
        ? "Draw walls on the set. The session searches again only when no path is left in it."
        : "The set is too large for a session's memory, so this is only part of it.",
    ),
    problem(error),
  ];
};
