/** One game tick, as a game tells it. */
import * as v1 from "./generated/index.keiro.v1";
import { type Cell, type Goal, toGoals } from "./places";
import type { Init } from "./requests";

/**
 * What happened in one game tick, under the game's own ids. Whatever the order of the calls, the
 * parts apply in the order declared here.
 */
export class Tick {
  readonly request: v1.TickRequest;

  /**
   * `omitAdvances` leaves out of the reply the units that only walked their own paths. `requestId`
   * is as for `Client.editMap`.
   */
  constructor(options: { omitAdvances?: boolean; requestId?: string } = {}) {
    this.request = v1.TickRequest.create(options);
  }

  edit(...changes: v1.Change[]): this {
    this.request.changes.push(...changes);
    return this;
  }

  /** Refuses the whole tick if its edit would leave one of these with no path. */
  keepConnected(...trips: v1.Connection[]): this {
    this.request.keepConnected.push(...trips);
    return this;
  }

  /** Places or moves a target: a goal that many sessions share. */
  placeTarget(target: number, cell: Cell): this {
    return this.move("targets", target, cell);
  }

  /** Opens a session, or moves it if it is open. `terms` hold until it is opened again. */
  open(id: number, start: Cell, goal: Goal, terms?: Init<v1.Terms>): this {
    this.request.opens.push(v1.OpenSession.create({ id, start, goals: toGoals(goal), terms }));
    return this;
  }

  /** The same, for a session whose goal is a target. */
  follow(id: number, start: Cell, target: number, terms?: Init<v1.Terms>): this {
    this.request.opens.push(v1.OpenSession.create({ id, start, target, terms }));
    return this;
  }

  moveStart(id: number, start: Cell): this {
    return this.move("starts", id, start);
  }

  /** Replaces all of its goals. A session that followed a target stops following it. */
  moveGoal(id: number, goal: Cell): this {
    return this.move("goals", id, goal);
  }

  close(id: number): this {
    this.request.closes.push(id);
    return this;
  }

  /** Its followers keep their last goal. */
  removeTarget(target: number): this {
    this.request.removeTargets.push(target);
    return this;
  }

  private move(part: "targets" | "starts" | "goals", id: number, { x, y, z = 0 }: Cell): this {
    const { ids, cells } = (this.request[part] ??= v1.Moves.create({ cells: {} }));
    ids.push(id);
    cells!.xy.push(x, y);
    cells!.z.push(z);
    return this;
  }
}
