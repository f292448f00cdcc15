/**
 * A group of sessions that outlives the server that holds it.
 *
 * Servers do not store groups, so one group of the game's is a series of the servers' own: its
 * incarnations. A reply counts only if its incarnation is still the latest when it is accepted. So
 * the ledger holds every tick that the caller saw succeed, and each incarnation's revisions are
 * numbered on from all that the caller has seen.
 */
import { setMaxListeners } from "node:events";

import type { Connection } from "./connection";
import { KeiroError } from "./errors";
import type * as v1 from "./generated/index.keiro.v1";
import { Ledger } from "./ledger";

// For closing a group that could not be filled. If that fails too, it expires.
const TIDY_TIMEOUT_MS = 1000;

export class Incarnation {
  readonly replaced = new AbortController();

  constructor(
    readonly id: string,
    /** How many came before it. */
    readonly number = 0,
    /** The caller's revisions are the server's plus this. */
    readonly baseRevision = 0,
  ) {
    setMaxListeners(0, this.replaced.signal);
  }
}

const gone = (reason: string, message: string) =>
  new KeiroError("NOT_FOUND", message, { "keiro-group": reason });

/** What a handle and its watches share. */
export class LiveGroup {
  latest: Incarnation;
  private readonly ledger = new Ledger();
  /** That the caller has seen. */
  private highestRevision = 0;
  /** Why it is gone for good, if it is known to be. */
  private ending?: KeiroError;
  /** Under way. Nothing is accepted meanwhile. */
  private reopening?: Promise<void>;

  constructor(
    readonly connection: Connection,
    id: string,
    /** The request that opened the group. Without it the group is never reopened. */
    private readonly opening?: v1.OpenGroupRequest,
  ) {
    this.latest = new Incarnation(id);
  }

  /**
   * Runs `attempt` on the latest incarnation, and again on the next if that one is lost or
   * replaced. Of the calls that find one lost, one reopens it.
   */
  async use<T>(attempt: (incarnation: Incarnation) => Promise<T>): Promise<T> {
    for (const pause = this.connection.backoff(); ; ) {
      const incarnation = this.latest;
      try {
        return await attempt(incarnation);
      } catch (error) {
        if (!(error instanceof KeiroError)) throw error;
        if (incarnation !== this.latest) continue;
        if (error.groupEnd && error.groupEnd !== "lost") this.ending ??= error;
        if (error.groupEnd !== "lost" || !this.opening || !(await pause())) throw error;
      }
      if (this.ending) throw this.ending;
      if (incarnation !== this.latest) continue;
      await (this.reopening ??= this.reopen().finally(() => (this.reopening = undefined)));
    }
  }

  /** Ends an attempt that succeeded, and puts `replies` in the caller's revisions. */
  async accept(
    source: Incarnation,
    replies: { revision: number }[],
    tick?: v1.TickRequest,
  ): Promise<void> {
    while (this.reopening) await this.reopening.catch(() => {});
    if (source !== this.latest) throw new KeiroError("ABORTED", "the group has been reopened");
    if (tick && this.opening) this.ledger.record(tick);
    for (const reply of replies) {
      reply.revision += source.baseRevision;
      this.highestRevision = Math.max(this.highestRevision, reply.revision);
    }
  }

  async close(): Promise<void> {
    this.ending ??= gone("closed", "the group has been closed");
    await this.reopening?.catch(() => {});
    await this.connection.call("closeGroup", { group: this.latest.id });
  }

  private async reopen(): Promise<void> {
    const id = await this.connection
      .repeat(
        () => this.openAndRestore(),
        ({ groupEnd }) => groupEnd === "lost",
      )
      .catch((error: unknown) => {
        if (!(error instanceof KeiroError)) throw error;
        const message = `the group was lost, and cannot be reopened: ${error.details}`;
        if (error.code === "NOT_FOUND") throw gone("lost", message);
        throw new KeiroError(error.code, message);
      });
    const lost = this.latest;
    this.latest = new Incarnation(id, lost.number + 1, this.highestRevision);
    lost.replaced.abort();
  }

  private async openAndRestore(): Promise<string> {
    const { group } = await this.connection.call("openGroup", this.opening!);
    try {
      // The next tick reports every session.
      const sinceRevision = Number.MAX_SAFE_INTEGER;
      for (const page of this.ledger.replay()) {
        await this.connection.call("tick", { ...page, group, sinceRevision });
      }
    } catch (error) {
      const hasty = this.connection.withTimeout(TIDY_TIMEOUT_MS);
      await hasty.call("closeGroup", { group }).catch(() => {});
      throw error;
    }
    return group;
  }
}
