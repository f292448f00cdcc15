/** A watch of a group, which outlives its calls. */
import * as v1 from "./generated/index.keiro.v1";
import type { Incarnation, LiveGroup } from "./live-group";

export interface WatchOptions {
  heartbeatMillis?: number;
  omitAdvances?: boolean;
  signal?: AbortSignal;
}

export class Watch {
  private call?: { source: Incarnation; stream: AsyncGenerator<v1.WatchGroupResponse, unknown> };
  // The sessions that the reader takes to be open, by this call's word or only by an earlier one's.
  private readonly open = new Set<number>();
  private readonly unconfirmed = new Set<number>();

  constructor(
    private readonly group: LiveGroup,
    private readonly options: WatchOptions,
  ) {}

  async *follow(): AsyncGenerator<v1.WatchGroupResponse, void> {
    const { connection } = this.group;
    const { signal } = this.options;
    const readPatiently = (source: Incarnation) =>
      connection.repeat(
        () => this.read(source),
        (error) => connection.isPassing(error) && source === this.group.latest && !signal?.aborted,
      );
    try {
      while (!signal?.aborted) yield this.withMissedCloses(await this.group.use(readPatiently));
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      await this.endCall();
    }
  }

  private async read(source: Incarnation): Promise<v1.WatchGroupResponse> {
    if (this.call?.source !== source) {
      await this.endCall();
      const { omitAdvances, signal } = this.options;
      const heartbeatMillis = this.options.heartbeatMillis || 5000;
      const request = v1.WatchGroupRequest.create({
        group: source.id,
        heartbeatMillis,
        omitAdvances,
      });
      const signals = [source.replaced.signal, ...(signal ? [signal] : [])];
      this.call = { source, stream: this.group.connection.watch(request, signals) };
    }
    try {
      const news = (await this.call.stream.next()).value as v1.WatchGroupResponse;
      await this.group.accept(source, news.sessions);
      return news;
    } catch (error) {
      await this.endCall();
      throw error;
    }
  }

  private async endCall(): Promise<void> {
    await this.call?.stream.return(undefined);
    this.call = undefined;
    for (const id of this.open) this.unconfirmed.add(id);
    this.open.clear();
  }

  /** A new call lists what is open, but not what was closed since the last one. */
  private withMissedCloses(news: v1.WatchGroupResponse): v1.WatchGroupResponse {
    for (const id of news.closed) this.open.delete(id);
    for (const { id } of news.sessions) {
      this.open.add(id);
      this.unconfirmed.delete(id);
    }
    if (news.more) return news;
    for (const id of this.unconfirmed) news.closed.push(id);
    this.unconfirmed.clear();
    return news;
  }
}
