/** What every call shares: the channel, the deadline, retries and the wording of errors. */
import * as grpc from "@grpc/grpc-js";
import { Readable, type Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

import { KeiroError } from "./errors";
import type * as v1 from "./generated/index.keiro.v1";
import type { Method, Request, Response } from "./requests";
import { codecOf, isRepeatable, mapOf, routing } from "./requests";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;

export function openChannel(address: string): grpc.Client {
  return new grpc.Client(address, grpc.credentials.createInsecure(), {
    "grpc.max_receive_message_length": 128 << 20,
    // By default the server must stop and wait after every 64 KiB of a reply.
    "grpc-node.flow_control_window": 16 << 20,
    // By default gRPC takes up to two minutes to notice that a server is back.
    "grpc.initial_reconnect_backoff_ms": FIRST_PAUSE_MS,
    "grpc.max_reconnect_backoff_ms": LONGEST_PAUSE_MS,
    // By default it sends even loopback calls to the proxy in $http_proxy.
    "grpc.enable_http_proxy": 0,
    // By default all of a program's channels to one address share a connection.
    "grpc.use_local_subchannel_pool": 1,
  });
}

export class Connection {
  constructor(
    readonly address: string,
    readonly channel: grpc.Client,
    readonly timeoutMs: number,
    readonly retries: number,
  ) {}

  /** Makes a unary call. Its retries share one deadline. */
  async call<M extends Method>(method: M, request: Request<M>, map?: string): Promise<Response<M>> {
    const { path, encode, decode } = codecOf(method);
    const message = encode(request);
    const metadata = routing(map ?? mapOf(request));
    const retries = isRepeatable(method, request) ? this.retries : 0;
    const deadline = Date.now() + this.timeoutMs;
    const send = () =>
      new Promise<Response<M>>((resolve, reject) => {
        this.channel.makeUnaryRequest(
          path,
          () => message,
          decode,
          request,
          metadata,
          { deadline },
          (error, response) => (error ? reject(error) : resolve(response!)),
        );
      });
    for (let attempt = 0; ; attempt++) {
      const pause = Math.min(FIRST_PAUSE_MS * 2 ** attempt, LONGEST_PAUSE_MS);
      try {
        return await send();
      } catch (error) {
        const unavailable = (error as grpc.ServiceError).code === grpc.status.UNAVAILABLE;
        if (!unavailable || attempt >= retries || Date.now() + pause >= deadline) {
          throw this.explain(error);
        }
      }
      await sleep(pause);
    }
  }

  /** Fails if a heartbeat is late by the timeout. Leaving the loop, or `signal`, ends it. */
  async *watch(
    request: v1.WatchGroupRequest,
    signal?: AbortSignal,
  ): AsyncGenerator<v1.WatchGroupResponse, void> {
    if (signal?.aborted) return;
    const { path, encode, decode } = codecOf("watchGroup");
    const metadata = routing(mapOf(request));
    const stream = this.channel.makeServerStreamRequest(path, encode, decode, request, metadata);
    const cancel = () => stream.cancel();
    // A timer cannot wait longer than this.
    const patience = Math.min(request.heartbeatMillis + this.timeoutMs, 2 ** 31 - 1);
    const arm = () => setTimeout(() => stream.destroy(this.late()), patience);
    let alarm = arm();
    signal?.addEventListener("abort", cancel);
    try {
      for await (const news of this.read<v1.WatchGroupResponse>(stream)) {
        clearTimeout(alarm);
        yield news;
        alarm = arm();
      }
      throw new KeiroError("UNAVAILABLE", `the server at ${this.address} ended the stream`);
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      clearTimeout(alarm);
      signal?.removeEventListener("abort", cancel);
    }
  }

  async *streamPaths(
    map: string,
    requests: AsyncIterable<Request<"streamPaths">>,
  ): AsyncGenerator<v1.StreamPathsResponse, void> {
    const { path, encode, decode } = codecOf("streamPaths");
    const stream = this.channel.makeBidiStreamRequest(path, encode, decode, routing(map));
    const source = Readable.from(requests).on("error", (error) => stream.destroy(error));
    source.pipe<Writable>(stream);
    try {
      yield* this.read(stream);
    } finally {
      source.destroy();
    }
  }

  private async *read<T>(stream: grpc.ClientReadableStream<T>): AsyncGenerator<T, void> {
    try {
      yield* stream;
    } catch (error) {
      throw this.explain(error);
    } finally {
      // Cancelling makes the stream emit an error, which by now nothing else would hear.
      stream.on("error", () => {}).cancel();
    }
  }

  private late(): KeiroError {
    const message = `the server at ${this.address} did not answer in time`;
    return new KeiroError("DEADLINE_EXCEEDED", message);
  }

  private explain(error: unknown): unknown {
    const { code, details, metadata } = error as grpc.ServiceError;
    if (!(metadata instanceof grpc.Metadata)) return error;
    if (code === grpc.status.DEADLINE_EXCEEDED) return this.late();
    const advice = `no server answers at ${this.address}; start keiro-server or check the address`;
    const message = code === grpc.status.UNAVAILABLE ? `${advice} (${details})` : details;
    return new KeiroError(grpc.status[code] as KeiroError["code"], message, metadata.getMap());
  }
}
