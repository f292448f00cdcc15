/** The API's methods, and what a request says of its call: its map, and how it may be resent. */
import { Metadata } from "@grpc/grpc-js";
import { randomBytes } from "node:crypto";

import { KeiroError } from "./errors";
import * as v1 from "./generated/index.keiro.v1";

const SERVICES = [
  v1.InspectServiceDefinition,
  v1.MapServiceDefinition,
  v1.MazeServiceDefinition,
  v1.PathServiceDefinition,
  v1.PursuitServiceDefinition,
  v1.SessionServiceDefinition,
  v1.SurveyServiceDefinition,
];
type Methods = v1.InspectServiceDefinition["methods"] &
  v1.MapServiceDefinition["methods"] &
  v1.MazeServiceDefinition["methods"] &
  v1.PathServiceDefinition["methods"] &
  v1.PursuitServiceDefinition["methods"] &
  v1.SessionServiceDefinition["methods"] &
  v1.SurveyServiceDefinition["methods"];

const MAX_NAME_BYTES = 128;
const CHANGES_A_MAP: Method[] = [
  "createMap",
  "editMap",
  "forkMap",
  "deleteMap",
  "generateMaze",
  "orderMaze",
];

/** A message of which any field, at any depth, may be left out. */
export type Init<T> = T extends Uint8Array | string | number | boolean | undefined
  ? T
  : T extends (infer Item)[]
    ? Init<Item>[]
    : { [Field in keyof T]?: Init<T[Field]> };

export type AnyMethod = keyof Methods;
/** The name of a unary call, such as "forkMap". */
export type Method = {
  [M in AnyMethod]: Methods[M]["responseStream"] extends true ? never : M;
}[AnyMethod];
/** The name of a call that answers one request with a stream, such as "playGames". */
export type StreamMethod = Exclude<AnyMethod, Method | "streamPaths">;
export type Request<M extends AnyMethod> = Init<ReturnType<Methods[M]["requestType"]["decode"]>>;
export type Response<M extends AnyMethod> = ReturnType<Methods[M]["responseType"]["decode"]>;

interface Codec<M extends AnyMethod> {
  path: string;
  encode(request: Request<M>): Buffer;
  decode(bytes: Buffer): Response<M>;
}

const CODECS = new Map<string, unknown>();
for (const service of SERVICES) {
  for (const [key, { name, requestType, responseType }] of Object.entries(service.methods)) {
    CODECS.set(key, {
      path: `/${service.fullName}/${name}`,
      encode(request: unknown) {
        const bytes: Uint8Array = requestType.encode(requestType.create(request)).finish();
        return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      },
      decode: (bytes: Buffer) => responseType.decode(bytes),
    });
  }
}

export function codecOf<M extends AnyMethod>(method: M): Codec<M> {
  if (!CODECS.has(method)) throw new TypeError(`the API has no call "${method}"`);
  return CODECS.get(method) as Codec<M>;
}

/** The map that a group, a pursuit or a game was opened on. Empty if it has none. */
export function mapOfId(noun: string, id: string): string {
  const name = /^[^.]+\.[^.]+\.([\w-]*)$/.exec(id)?.[1];
  if (name !== undefined) return Buffer.from(name, "base64url").toString();
  const message = `"${id}" is not a ${noun}'s id, which has the form RUN.SECRET.MAP`;
  throw new KeiroError("INVALID_ARGUMENT", message);
}

/** The map that a request is about. Empty if it names none, and all such share a replica. */
export function mapOf(request: object): string {
  type Names = Record<"group" | "pursuit" | "game" | "map" | "name" | "newName", string>;
  type Parts = { subject: v1.Subject; setup: v1.GameSetup } & v1.TryEditsRequest;
  const fields: Init<Names & Parts> = request;
  for (const noun of ["group", "pursuit", "game"] as const) {
    const id = fields[noun];
    if (id) return mapOfId(noun, id);
  }
  const { subject, setup, tries, map, newName, name } = fields;
  return subject?.map ?? setup?.map ?? tries?.[0]?.name ?? map ?? newName ?? name ?? "";
}

/** The metadata by which a proxy routes, escaped byte for byte as the other clients do. */
export function routing(map: string): Metadata {
  const hex = (byte: string) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`;
  // Quotes are escaped as in C, and so is a hex digit that would run on from an escape before it.
  const escaped = Buffer.from(map)
    .toString("latin1", 0, MAX_NAME_BYTES)
    .replace(/(["'\\])|[^ -~][0-9A-Fa-f]*/g, (run, quote) =>
      quote ? `\\${quote}` : Array.from(run, hex).join(""),
    );
  const metadata = new Metadata();
  if (map) metadata.set("keiro-map", escaped);
  return metadata;
}

/**
 * An id that no other request has: the time, which makes it quick to store, and then 64 random
 * bits. Calls make their own, so this is for a caller that may itself send a request again.
 */
export function newRequestId(): string {
  return (Date.now() * 1000).toString(16).padStart(14, "0") + randomBytes(8).toString("hex");
}

/** The request, with a new id if it changes a map and has none. */
export function withRequestId<R extends object>(method: Method, request: R): R {
  const { requestId, changes }: Request<"tick"> = request;
  const changesAMap = method === "tick" ? changes?.length : CHANGES_A_MAP.includes(method);
  return changesAMap && !requestId ? { ...request, requestId: newRequestId() } : request;
}

/** Whether sending it again, after it was applied and its reply lost, loses nothing. */
export function isRepeatable(method: Method, request: object): boolean {
  const { sinceRevision }: Request<"tick"> = request;
  return method === "tick" ? sinceRevision !== undefined : method !== "stepGame";
}
