// Calls of keiro.v1, as JSON by the Connect protocol. See docs/http.md.

import { bytesOf, joined } from "./bytes";
import { ApiError, received, send } from "./connection";
import type { Reply, Request, StreamMethod, UnaryMethod } from "./types";

// Each message of a stream follows a byte of flags and its length in four bytes.
const ENVELOPE_BYTES = 5;
const END_OF_STREAM = 2;

/** The fields by which a request may name its map. */
interface Addressed {
  subject?: { map?: string };
  setup?: { map?: string };
  newName?: string;
  map?: string;
  name?: string;
  group?: string;
  pursuit?: string;
  game?: string;
}

/** The `keiro-map` header, by which a proxy routes. It is escaped as every other client does. */
function routeOf(request: Addressed): string {
  const { subject, setup, newName, map, name, group, pursuit, game } = request;
  const inId = (group ?? pursuit ?? game)?.split(".")[2].replaceAll("-", "+").replaceAll("_", "/");
  const bytes = inId
    ? bytesOf(inId)
    : new TextEncoder().encode(subject?.map ?? setup?.map ?? newName ?? map ?? name);
  const hex = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return String.fromCharCode(...bytes).replace(/(["'\\])|[^ -~][0-9a-fA-F]*/g, (run, quote) =>
    quote ? `\\${quote}` : Array.from(run, hex).join(""),
  );
}

function post(method: string, request: object, type: string, init: RequestInit): Promise<Response> {
  const route = routeOf(request);
  const headers = { "Content-Type": type, ...(route && { "keiro-map": route }) };
  return send(`keiro.v1.${method}`, { ...init, method: "POST", headers });
}

export async function call<Method extends UnaryMethod>(
  method: Method,
  request: Request<Method>,
  signal?: AbortSignal,
): Promise<Reply<Method>> {
  const body = JSON.stringify(request);
  return received((await post(method, request, "application/json", { body, signal })).json());
}

/** For tidying up: it outlives the page, and may fail, since what it frees also expires. */
export function tell<Method extends UnaryMethod>(method: Method, request: Request<Method>): void {
  const body = JSON.stringify(request);
  post(method, request, "application/json", { body, keepalive: true }).catch(() => {});
}

function enveloped(message: object): Uint8Array<ArrayBuffer> {
  const json = new TextEncoder().encode(JSON.stringify(message));
  const bytes = joined([new Uint8Array(ENVELOPE_BYTES), json]);
  new DataView(bytes.buffer).setUint32(1, json.length);
  return bytes;
}

export async function* stream<Method extends StreamMethod>(
  method: Method,
  request: Request<Method>,
  signal: AbortSignal,
): AsyncGenerator<Reply<Method>> {
  const body = enveloped(request);
  const response = await post(method, request, "application/connect+json", { body, signal });
  const chunks = response.body?.getReader();
  let unread = new Uint8Array();
  const take = async (count: number): Promise<Uint8Array> => {
    while (unread.length < count) {
      const chunk = chunks && (await received(chunks.read())).value;
      if (!chunk) throw ApiError.lost();
      unread = joined([unread, chunk]);
    }
    const taken = unread.slice(0, count);
    unread = unread.subarray(count);
    return taken;
  };
  for (;;) {
    const envelope = new DataView((await take(ENVELOPE_BYTES)).buffer);
    const message = JSON.parse(new TextDecoder().decode(await take(envelope.getUint32(1))));
    signal.throwIfAborted();
    if (envelope.getUint8(0) !== END_OF_STREAM) yield message;
    else if (message.error) throw ApiError.of(message.error);
    else return;
  }
}
