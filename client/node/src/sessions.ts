/** Sessions: units' trips, which the server keeps shortest as the map and both ends change. */
import type { Connection } from "./connection";
import * as v1 from "./generated/index.keiro.v1";
import { type Cell, type Goal, toGoals } from "./places";
import { type Init, type Request, mapOfGroup } from "./requests";

/**
 * What happened in one game tick, under the game's own ids. Whatever the order of the calls, the
 * parts apply in the order declared here.
 */
export class Tick {
  readonly request: v1.TickRequest;

  /** `omitAdvances` leaves out of the reply the units that only walked their own paths. */
  constructor(options: { omitAdvances?: boolean } = {}) {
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

/** A handle on a group of sessions. It remembers what its own ticks have reported. */
export class SessionGroup {
  readonly map: string;
  private revision = 0;
  private lastTick: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    /** Whoever knows it can read, change and close the group. */
    readonly id: string,
  ) {
    this.map = mapOfGroup(id);
  }

  /**
   * Applies all of `tick`, or none. Ticks are sent one at a time, in order, so a game loop need not
   * wait for one before the next, and one that fails does not stop those after it.
   *
   * Returns the sessions that changed since this handle's last successful tick, so a lost reply
   * loses nothing. If one is listed twice, its last entry is the newest.
   */
  tick(tick = new Tick()): Promise<v1.TickResponse> {
    const request = v1.TickRequest.create(tick.request); // A copy: the game may go on changing it.
    const reply = this.lastTick.then(() => this.send(request));
    this.lastTick = reply.catch(() => {});
    return reply;
  }

  /** Reads one session, and on request more about its set of shortest paths. */
  read(
    id: number,
    options: Omit<Request<"readSession">, "group" | "id"> = {},
  ): Promise<v1.ReadSessionResponse> {
    return this.connection.call("readSession", { ...options, group: this.id, id });
  }

  /**
   * Yields every session, then each that changes, and an empty message when all is quiet.
   *
   * It throws DEADLINE_EXCEEDED if a heartbeat is late by the client's timeout, and NOT_FOUND when
   * the group ends. Leaving the loop, or `signal`, ends it.
   */
  watch(
    options: { heartbeatMillis?: number; omitAdvances?: boolean; signal?: AbortSignal } = {},
  ): AsyncGenerator<v1.WatchGroupResponse, void> {
    const heartbeatMillis = options.heartbeatMillis || 5000;
    const request = v1.WatchGroupRequest.create({ ...options, group: this.id, heartbeatMillis });
    return this.connection.watch(request, options.signal);
  }

  /** Closes the group, after the ticks already given. Harmless if it is already gone. */
  async close(): Promise<void> {
    await this.lastTick;
    await this.connection.call("closeGroup", { group: this.id });
  }

  private async send(request: v1.TickRequest): Promise<v1.TickResponse> {
    const { omitAdvances } = request;
    const page = (parts: Request<"tick">, sinceRevision: number) =>
      this.connection.call("tick", { ...parts, group: this.id, sinceRevision });
    let reply = await page(request, this.revision);
    while (reply.more) {
      const next = await page({ omitAdvances }, reply.revision);
      reply = { ...next, sessions: reply.sessions.concat(next.sessions) };
    }
    this.revision = reply.revision;
    return reply;
  }
}
