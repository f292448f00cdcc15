/** What a game has told a group, kept so that it can be told to another. */
import * as v1 from "./generated/index.keiro.v1";
import { pack } from "./places";
import type { Request } from "./requests";

// A page is at most 16,384 sessions, which plan well within a deadline, or 1 MiB.
const PAGE_BYTES = 1 << 20;
const LEAST_ENTRY_BYTES = 64;

/** A target, or a goal. A target that is removed stays, as its followers' last goal. */
interface Place extends v1.Cell {
  isTarget: boolean;
}

/** Its cell is its latest start. */
interface Trip extends v1.Cell {
  open: v1.OpenSession;
  goal: Place | undefined;
}

/** Moves the cell that `find` gives for each id, if it gives one. */
function applyMoves(moves: v1.Moves | undefined, find: (id: number) => v1.Cell | undefined): void {
  if (!moves?.cells) return;
  const { xy, z } = moves.cells;
  moves.ids.forEach((id, index) => {
    const cell = find(id);
    if (!cell) return;
    cell.x = xy[2 * index];
    cell.y = xy[2 * index + 1];
    cell.z = z[index] ?? 0;
  });
}

const newPlace = (isTarget: boolean): Place => ({ x: 0, y: 0, z: 0, isTarget });

/** The latest ends and terms of each open session, and the targets. */
export class Ledger {
  private readonly targets = new Map<number, Place>();
  private readonly trips = new Map<number, Trip>();

  /**
   * Does to the ledger what a tick that succeeded did to the group, and keeps parts of it. It
   * ignores the moves of a session that it did not see opened.
   */
  record(tick: v1.TickRequest): void {
    const { targets, trips } = this;
    applyMoves(tick.targets, (id) => targets.get(id) ?? targets.set(id, newPlace(true)).get(id));
    for (const open of tick.opens) {
      const { x, y, z } = open.start!;
      const goal = open.target === undefined ? undefined : targets.get(open.target);
      trips.set(open.id, { x, y, z, open, goal });
    }
    applyMoves(tick.starts, (id) => trips.get(id));
    applyMoves(tick.goals, (id) => {
      const trip = trips.get(id);
      return trip && (trip.goal = newPlace(false));
    });
    for (const id of tick.closes) trips.delete(id);
    for (const id of tick.removeTargets) {
      const target = targets.get(id);
      if (target) target.isTarget = false;
      targets.delete(id);
    }
  }

  /** The ticks that bring an empty group to this state. */
  *replay(): Generator<Request<"tick">, void> {
    const [ids, places] = [[...this.targets.keys()], [...this.targets.values()]];
    const most = PAGE_BYTES / LEAST_ENTRY_BYTES;
    for (let first = 0; first < ids.length; first += most) {
      const cells = pack(places.slice(first, first + most));
      yield { targets: { ids: ids.slice(first, first + most), cells } };
    }
    const opens: v1.OpenSession[] = [];
    let bytes = 0;
    for (const { open, goal, ...start } of this.trips.values()) {
      // Following a target that another handle placed cannot be restored.
      if (open.target !== undefined && !goal) continue;
      const size = v1.OpenSession.encode(open).finish().length + LEAST_ENTRY_BYTES;
      if (bytes > 0 && bytes + size > PAGE_BYTES) {
        yield { opens: opens.splice(0) };
        bytes = 0;
      }
      const { id, terms } = open;
      opens.push(goal && !goal.isTarget ? { id, start, goal, terms } : { ...open, start });
      bytes += size;
    }
    if (bytes > 0) yield { opens };
  }
}
