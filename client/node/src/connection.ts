/** What every call shares: the deadline, the metadata and the retries. */
import type * as grpc from "@grpc/grpc-js";
import { Readable, type Writable } from "node:stream";

import type { Channel } from "./channel";
import { KeiroError } from "./errors";
import type * as v1 from "./generated/index.keiro.v1";
import type { Method, Request, Response, StreamMethod } from "./requests";
import { codecOf, isRepeatable, mapOf, withRequestId } from "./requests";

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 1000;

export interface Patience {
  /** The time that each request has, with its retries. A minute by default. */
  timeoutMs: number;
  /**
   * How long after its first failure a request may be sent again. 15 seconds by default. 0 turns
   * off retries, and with them the reopening of lost groups and of watches.
   */
  retryForMs: number;
  /** How often it may be sent again in that time. No limit by default. */
  retries: number;
}

export class Connection {
  constructor(
    readonly channel: Channel,
    private readonly patience: Patience,
  ) {}

  withTimeout(timeoutMs: number): Connection {
    return new Connection(this.channel, { ...this.patience, timeoutMs });
  }

  /** Makes a unary call. Its retries share one deadline, and one request id. */
  async call<M extends Method>(method: M, request: Request<M>, map?: string): Promise<Response<M>> {
    const { path, encode, decode } = codecOf(method);
    const message = encode(withRequestId(method, request));
    const metadata = this.channel.metadata(map ?? mapOf(request));
    const deadline = Date.now() + this.patience.timeoutMs;
    const send = () =>
      new Promise<Response<M>>((resolve, reject) => {
        this.channel.grpc.makeUnaryRequest(
          path,
          () => message,
          decode,
          request,
          metadata,
          { deadline },
          (error, response) => (error ? reject(this.channel.explain(error)) : resolve(response!)),
        );
      });
    const repeatable = isRepeatable(method, request);
    const reply = await this.repeat(send, (error) => repeatable && this.isPassing(error), deadline);
    this.channel.answered = true;
    return reply;
  }

  /**
   * Whether the call was shed, or found its server away. Where nothing has ever answered, the
   * address is more likely wrong, and that will not pass.
   */
  isPassing(error: KeiroError): boolean {
    return error.overloaded || (error.code === "UNAVAILABLE" && this.channel.answered);
  }

  /** Runs `attempt` until it succeeds, or is not `worthAnother`, or the pauses run out. */
  async repeat<T>(
    attempt: () => Promise<T>,
    worthAnother: (error: KeiroError) => boolean,
    deadline = Infinity,
  ): Promise<T> {
    for (const pause = this.backoff(deadline); ; ) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof KeiroError && worthAnother(error) && (await pause()))) throw error;
      }
    }
  }

  /**
   * Gives what waits after each failure, and says whether there is time for another attempt. The
   * pauses double, and are jittered so that a server's clients do not all come back at once.
   */
  backoff(deadline = Infinity): () => Promise<boolean> {
    let pauses = 0;
    return async () => {
      deadline = Math.min(deadline, Date.now() + this.patience.retryForMs);
      const longest = Math.min(FIRST_PAUSE_MS * 2 ** pauses, LONGEST_PAUSE_MS);
      const pause = (longest * (1 + Math.random())) / 2;
      if (pauses++ >= this.patience.retries || Date.now() + pause >= deadline) return false;
      return this.channel.wait(pause);
    };
  }

  /** One call. Fails on any of `signals`, or if a heartbeat is late by the timeout. */
  async *watch(
    request: v1.WatchGroupRequest,
    signals: AbortSignal[],
  ): AsyncGenerator<v1.WatchGroupResponse, never> {
    if (signals.some(({ aborted }) => aborted)) throw this.channel.cutOff();
    const stream = this.open("watchGroup", request);
    const cancel = () => stream.cancel();
    // A timer cannot wait longer than this.
    const patience = Math.min(request.heartbeatMillis + this.patience.timeoutMs, 2 ** 31 - 1);
    const arm = () => setTimeout(() => stream.destroy(this.channel.late()), patience);
    let alarm = arm();
    for (const signal of signals) signal.addEventListener("abort", cancel);
    try {
      for await (const news of this.read(stream)) {
        clearTimeout(alarm);
        yield news;
        alarm = arm();
      }
      throw this.channel.cutOff();
    } finally {
      clearTimeout(alarm);
      for (const signal of signals) signal.removeEventListener("abort", cancel);
    }
  }

  async *stream<M extends StreamMethod>(
    method: M,
    request: Request<M>,
  ): AsyncGenerator<Response<M>, void> {
    yield* this.read(this.open(method, request));
  }

  async *streamPaths(
    map: string,
    requests: AsyncIterable<Request<"streamPaths">>,
  ): AsyncGenerator<v1.StreamPathsResponse, void> {
    const { path, encode, decode } = codecOf("streamPaths");
    const metadata = this.channel.metadata(map);
    const stream = this.channel.grpc.makeBidiStreamRequest(path, encode, decode, metadata);
    const source = Readable.from(requests).on("error", (error) => stream.destroy(error));
    source.pipe<Writable>(stream);
    try {
      yield* this.read(stream);
    } finally {
      source.destroy();
    }
  }

  private open<M extends StreamMethod>(
    method: M,
    request: Request<M>,
  ): grpc.ClientReadableStream<Response<M>> {
    const { path, encode, decode } = codecOf(method);
    const metadata = this.channel.metadata(mapOf(request));
    return this.channel.grpc.makeServerStreamRequest(path, encode, decode, request, metadata);
  }

  private async *read<T>(stream: grpc.ClientReadableStream<T>): AsyncGenerator<T, void> {
    stream.once("metadata", () => (this.channel.answered = true));
    try {
      yield* stream;
    } catch (error) {
      throw this.channel.explain(error);
    } finally {
      // Cancelling makes the stream emit an error, which by now nothing else would hear.
      stream.on("error", () => {}).cancel();
    }
  }
}
