/** Sessions: units' trips, which the server keeps shortest as the map and both ends change. */
import * as v1 from "./generated/index.keiro.v1";
import type { LiveGroup } from "./live-group";
import { type Request, mapOfId, withRequestId } from "./requests";
import { Tick } from "./tick";
import { Watch, type WatchOptions } from "./watch";

/**
 * A handle on a group of sessions. It remembers what its own ticks have reported.
 *
 * When a restart or a failover loses the group, `tick`, `read` and `watch` open another, restore
 * the sessions and targets of every tick that succeeded through this handle, and carry on.
 * Revisions go on rising, and every session is reported again. A group that is known to have ended
 * in any other way is not reopened, nor is one from `attachGroup`.
 */
export class SessionGroup {
  readonly map: string;
  private revision = 0;
  private lastTick: Promise<unknown> = Promise.resolve();

  constructor(private readonly group: LiveGroup) {
    this.map = mapOfId("group", this.id);
  }

  /** Whoever knows it can read, change and close the group. Reopening changes it. */
  get id(): string {
    return this.group.latest.id;
  }

  /** How many times the group has been lost and reopened. */
  get reopenings(): number {
    return this.group.latest.number;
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
    return this.group.use(async (source) => {
      const request = { ...options, group: source.id, id };
      const reply = await this.group.connection.call("readSession", request);
      await this.group.accept(source, [reply.session!]);
      return reply;
    });
  }

  /**
   * Yields every session, then each that changes, and an empty message when all is quiet.
   *
   * It carries on after a broken connection or a reopening: it lists every session again, and as
   * closed any that were closed meanwhile. It throws DEADLINE_EXCEEDED if a heartbeat is late by
   * the client's timeout, and NOT_FOUND when the group ends. Leaving the loop or `signal` ends it.
   */
  watch(options: WatchOptions = {}): AsyncGenerator<v1.WatchGroupResponse, void> {
    return new Watch(this.group, options).follow();
  }

  /** Closes the group, after the ticks already given. Harmless if it is already gone. */
  async close(): Promise<void> {
    await this.lastTick;
    await this.group.close();
  }

  private async send(request: v1.TickRequest): Promise<v1.TickResponse> {
    // Every incarnation is sent the same id.
    let reply = await this.sendPage(withRequestId("tick", request), this.revision);
    while (reply.more) {
      const empty = v1.TickRequest.create({ omitAdvances: request.omitAdvances });
      const next = await this.sendPage(empty, reply.revision);
      reply = { ...next, sessions: reply.sessions.concat(next.sessions) };
    }
    this.revision = reply.revision;
    return reply;
  }

  private sendPage(tick: v1.TickRequest, since: number): Promise<v1.TickResponse> {
    return this.group.use(async (source) => {
      const sinceRevision = Math.max(since - source.baseRevision, 0);
      const request = { ...tick, group: source.id, sinceRevision };
      const reply = await this.group.connection.call("tick", request);
      await this.group.accept(source, [reply, ...reply.sessions], tick);
      return reply;
    });
  }
}
