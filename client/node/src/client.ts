/** The client: the API's calls, with their paging and splitting done. */
import { Channel, type Tls } from "./channel";
import { Connection, type Patience } from "./connection";
import type { KeiroError } from "./errors";
import { FlowField } from "./flow-field";
import * as v1 from "./generated/index.keiro.v1";
import { LiveGroup } from "./live-group";
import type { Area, Cell, Goal, Point } from "./places";
import { pack, packPoints, toGoals, toRectangle } from "./places";
import type { Init, Method, Request, Response, StreamMethod } from "./requests";
import { withRequestId } from "./requests";
import { SessionGroup } from "./sessions";
import { type MapCells, type Terrain, joinCells, terrainFromRows } from "./terrain";

const PAGE_BYTES = 1 << 20;
// The server's limits on one call.
const MAX_BATCH = 65536;
const MAX_MATRIX = 262144;
const MAX_REQUEST_BYTES = 4 << 20;

export interface ClientOptions extends Partial<Patience> {
  token?: string;
  /** `{}` for TLS with the system's authorities. */
  tls?: Tls;
}

export type CreateOptions = Pick<
  Request<"createMap">,
  "profile" | "frame" | "replace" | "keepObstacles" | "ephemeral" | "requestId"
>;
export type EditOptions = Omit<Request<"editMap">, "name" | "changes">;
export type SurveyOptions = Omit<Init<v1.Subject>, "map">;
type PathOptions = Init<v1.PathOptions>;
type Pairs<Place> = readonly { start: Place; goal: Place }[];

const startsOf = <Place>(pairs: Pairs<Place>) => pairs.map(({ start }) => start);
const goalsOf = <Place>(pairs: Pairs<Place>) => pairs.map(({ goal }) => goal);

/** Asks for pages until `following`, the request after a page, gives none. */
async function allPages<M extends Method>(
  client: Client,
  method: M,
  first: Request<M>,
  following: (page: Response<M>) => Request<M> | undefined,
): Promise<Response<M>[]> {
  const pages: Response<M>[] = [];
  for (let request: Request<M> | undefined = first; request; request = following(pages.at(-1)!)) {
    pages.push(await client.call(method, request));
  }
  return pages;
}

/** Asks about `limit` items at a time. The first reply's version is asked of the rest. */
async function inParts<Item, Reply extends { version: number }>(
  items: readonly Item[],
  version: number | undefined,
  ask: (part: Item[], version?: number) => Promise<Reply>,
  limit = MAX_BATCH,
): Promise<{ version: number; join<T>(list: (reply: Reply) => T[] | undefined): T[] }> {
  const size = Math.max(1, Math.min(Math.floor(limit), MAX_BATCH));
  const replies = [await ask(items.slice(0, size), version)];
  for (let first = size; first < items.length; first += size) {
    replies.push(await ask(items.slice(first, first + size), replies[0].version));
  }
  return {
    version: replies[0].version,
    join: <T>(list: (reply: Reply) => T[] | undefined) =>
      new Array<T>().concat(...replies.map((reply) => list(reply) ?? [])),
  };
}

/**
 * A connection to one server, made at the first call and again after a failure.
 *
 * A call that fails rejects with a KeiroError. A list of queries or cells may be of any length: one
 * over the server's limit is sent in parts, all on the version that answered the first.
 *
 * A call that was shed or cut off, or found the server away, is sent again for a while and applies
 * once. Only at an address where nothing has ever answered does it fail at once.
 */
export class Client {
  private readonly connection: Connection;

  /** `address` is HOST:PORT or unix:PATH. */
  constructor(address = "127.0.0.1:7410", options: ClientOptions = {}) {
    const { timeoutMs = 60_000, retryForMs = 15_000, retries = Infinity } = options;
    const channel = new Channel(address, options.token ?? "", options.tls);
    this.connection = new Connection(channel, { timeoutMs, retryForMs, retries });
  }

  /** Closes the connection. */
  close(): void {
    this.connection.channel.close();
  }

  /** A client on the same connection, with another timeout. */
  withTimeout(timeoutMs: number): Client {
    const connection = this.connection.withTimeout(timeoutMs);
    return Object.assign(Object.create(this), { connection });
  }

  /** Makes any unary call of the API: `call("renewLease", { name: "match" })`. */
  call<M extends Method>(method: M, request: Request<M>): Promise<Response<M>> {
    return this.connection.call(method, request);
  }

  /**
   * Makes any call that answers with a stream: `stream("exploreMaze", { map: "crypt" })`. It has no
   * deadline and no retries. Leaving the loop ends it.
   */
  stream<M extends StreamMethod>(
    method: M,
    request: Request<M>,
  ): AsyncGenerator<Response<M>, void> {
    return this.connection.stream(method, request);
  }

  // Maps

  /** Creates a map from rows or bytes, in pages if it is large. */
  async createMap(
    name: string,
    terrain: Terrain | readonly string[],
    options: CreateOptions = {},
  ): Promise<v1.CreateMapResponse> {
    const { width, height, depth, cells } = "cells" in terrain ? terrain : terrainFromRows(terrain);
    const request = withRequestId("createMap", { ...options, name, width, height, depth });
    if (cells.length <= PAGE_BYTES) return this.call("createMap", { ...request, cells });
    const uploadAndCreate = async () => {
      let uploadId = "";
      for (let offset = 0; offset < cells.length; offset += PAGE_BYTES) {
        const page = { uploadId, offset, cells: cells.subarray(offset, offset + PAGE_BYTES) };
        ({ uploadId } = await this.connection.call("uploadCells", page, name));
      }
      return this.call("createMap", { ...request, uploadId });
    };
    // Only the server that began an upload knows it.
    return this.connection.repeat(uploadAndCreate, ({ code }) => code === "NOT_FOUND");
  }

  /** Makes a map that begins as `name` is now. */
  forkMap(
    name: string,
    newName: string,
    options: Omit<Request<"forkMap">, "name" | "newName"> = {},
  ): Promise<v1.ForkMapResponse> {
    return this.call("forkMap", { ...options, name, newName });
  }

  async getMap(name: string): Promise<v1.Map> {
    return (await this.call("getMap", { name })).map!;
  }

  async listMaps(): Promise<v1.Map[]> {
    const pages = await allPages(this, "listMaps", {}, ({ nextPageToken: pageToken }) =>
      pageToken ? { pageToken } : undefined,
    );
    return pages.flatMap((page) => page.maps);
  }

  /**
   * Applies every change, or none. It applies once, however often it is sent under one `requestId`
   * within ten minutes. By default it has a new id, which serves the client's own retries.
   */
  async editMap(name: string, changes: v1.Change[], options?: EditOptions): Promise<v1.Map> {
    return (await this.applyEdit(name, changes, options)).map!;
  }

  /** The same, and says whether it was `repeated`: applied already under its request id. */
  applyEdit(name: string, changes: v1.Change[], options?: EditOptions) {
    return this.call("editMap", { ...options, name, changes });
  }

  deleteMap(name: string, options: { requestId?: string } = {}): Promise<v1.DeleteMapResponse> {
    return this.call("deleteMap", { ...options, name });
  }

  /** Every page at one version, the latest by default, as for the two lists below. */
  async readCells(name: string, version = 0): Promise<MapCells> {
    const pages = await allPages(this, "readCells", { name, version }, ({ map, nextRow }) =>
      nextRow ? { name, version: map!.version, firstRow: nextRow } : undefined,
    );
    return joinCells(pages);
  }

  async listObstacles(name: string, version = 0): Promise<v1.ListObstaclesResponse> {
    const pages = await allPages(this, "listObstacles", { name, version }, (page) =>
      page.nextPage ? { name, version: page.version, page: page.nextPage } : undefined,
    );
    return { ...pages.at(-1)!, obstacles: pages.flatMap((page) => page.obstacles) };
  }

  async listLinks(name: string, version = 0): Promise<v1.ListLinksResponse> {
    const pages = await allPages(this, "listLinks", { name, version }, (page) =>
      page.nextPage ? { name, version: page.version, page: page.nextPage } : undefined,
    );
    return { ...pages.at(-1)!, links: pages.flatMap((page) => page.links) };
  }

  // Paths

  findPath(map: string, start: Cell, goal: Goal, options?: PathOptions) {
    const { cells, areas } = toGoals(goal);
    return this.call("findPath", { map, start, goals: cells, goalAreas: areas, options });
  }

  /** Answers many queries. A call costs far more than a search, so prefer this. */
  findPaths(map: string, queries: Pairs<Cell>, options?: PathOptions) {
    return this.findInParts(map, queries, options, (part) => ({
      starts: pack(startsOf(part)),
      goals: pack(goalsOf(part)),
    }));
  }

  /** From each start to whichever of `goals` is cheapest for it. */
  findPathsToAny(
    map: string,
    starts: readonly Cell[],
    goals: readonly Cell[],
    options?: PathOptions,
  ) {
    return this.findInParts(map, starts, options, (part) => ({
      starts: pack(part),
      goals: pack(goals),
      anyGoal: true,
    }));
  }

  /** Answers queries that have goals and terms of their own. */
  async findPathsInFull(map: string, queries: readonly Init<v1.Query>[], options?: PathOptions) {
    const bytes = (query: Init<v1.Query>) =>
      v1.Query.encode(v1.Query.create(query)).finish().length;
    const largest = queries.reduce((most, query) => Math.max(most, bytes(query)), 1);
    // Half of a request is left for the options and the framing.
    const limit = MAX_REQUEST_BYTES / 2 / largest;
    return this.findInParts(map, queries, options, (part) => ({ queries: part }), limit);
  }

  /** `findPath` in the game's own world, by the map's frame. Read it with `points`. */
  findWorldPath(map: string, start: Point, goal: Point, options?: PathOptions) {
    return this.call("findPath", { map, startPoint: start, goalPoints: [goal], options });
  }

  findWorldPaths(map: string, queries: Pairs<Point>, options?: PathOptions) {
    return this.findInParts(map, queries, options, (part) => ({
      startPoints: packPoints(startsOf(part)),
      goalPoints: packPoints(goalsOf(part)),
    }));
  }

  /** Answers queries in order, with no deadline. Leaving the loop ends the stream. */
  streamPaths(
    map: string,
    queries: Iterable<Request<"streamPaths">> | AsyncIterable<Request<"streamPaths">>,
  ): AsyncGenerator<v1.StreamPathsResponse, void> {
    async function* onMap() {
      for await (const { id, query } of queries) yield { id, query: { map, ...query } };
    }
    return this.connection.streamPaths(map, onMap());
  }

  // Surveys

  async checkReachable(
    map: string,
    pairs: Pairs<Cell>,
    options: SurveyOptions = {},
  ): Promise<v1.CheckReachableResponse> {
    const { version, join } = await inParts(pairs, options.version, (part, version) =>
      this.call("checkReachable", {
        subject: { ...options, map, version },
        starts: pack(startsOf(part)),
        goals: pack(goalsOf(part)),
      }),
    );
    return { version, statuses: join((reply) => reply.statuses) };
  }

  async checkSight(
    map: string,
    pairs: Pairs<Cell>,
    options: SurveyOptions = {},
  ): Promise<v1.CheckSightResponse> {
    const { version, join } = await inParts(pairs, options.version, (part, version) =>
      this.call("checkSight", {
        subject: { ...options, map, version },
        from: pack(startsOf(part)),
        to: pack(goalsOf(part)),
      }),
    );
    return { version, clear: join((reply) => reply.clear) };
  }

  async findNearest(
    map: string,
    cells: readonly Cell[],
    options: SurveyOptions & { avoid?: readonly Area[] } = {},
  ): Promise<v1.FindNearestResponse> {
    const { version, join } = await inParts(cells, options.version, (part, version) =>
      this.call("findNearest", {
        subject: { ...options, map, version },
        cells: pack(part),
        avoid: options.avoid?.map(toRectangle),
      }),
    );
    const nearest = {
      xy: join((reply) => reply.nearest?.xy),
      z: join((reply) => reply.nearest?.z),
    };
    return { version, nearest };
  }

  /** Start after start, the cost to each goal, or -1. */
  async findCosts(
    map: string,
    starts: readonly Cell[],
    goals: readonly Cell[],
    options: SurveyOptions & { avoid?: readonly Area[] } = {},
  ): Promise<v1.FindCostsResponse> {
    const ask = (part: Cell[], version?: number) =>
      this.call("findCosts", {
        subject: { ...options, map, version },
        starts: pack(part),
        goals: pack(goals),
        avoid: options.avoid?.map(toRectangle),
      });
    const { version, join } = await inParts(
      starts,
      options.version,
      ask,
      MAX_MATRIX / goals.length,
    );
    return { version, costs: join((reply) => reply.costs) };
  }

  async findFlowField(
    map: string,
    goal: Goal,
    options: SurveyOptions & Pick<Request<"findFlowField">, "terms" | "costs"> = {},
  ): Promise<FlowField> {
    const subject = { ...options, map };
    const request = { subject, goals: toGoals(goal), terms: options.terms, costs: options.costs };
    let begun = false;
    const readEveryPage = () => {
      begun = false;
      return allPages(this, "findFlowField", request, ({ nextPageToken: pageToken }) => {
        begun = true;
        return pageToken ? { subject, pageToken } : undefined;
      });
    };
    // Only the server that made a field has its later pages.
    const lostItsServer = ({ code }: KeiroError) => code === "ABORTED" && begun;
    return new FlowField(await this.connection.repeat(readEveryPage, lostItsServer));
  }

  // Sessions

  async openGroup(map: string, options: Omit<Request<"openGroup">, "map"> = {}) {
    const request = v1.OpenGroupRequest.create({ ...options, map });
    const { group } = await this.call("openGroup", request);
    return new SessionGroup(new LiveGroup(this.connection, group, request));
  }

  /** Takes up a group by its id. The first tick reports every session. It is never reopened. */
  attachGroup(id: string): SessionGroup {
    return new SessionGroup(new LiveGroup(this.connection, id));
  }

  private async findInParts<Item>(
    map: string,
    items: readonly Item[],
    options: PathOptions | undefined,
    fill: (part: Item[]) => Request<"findPaths">,
    limit?: number,
  ): Promise<v1.FindPathsResponse> {
    const ask = (part: Item[], version?: number) =>
      this.call("findPaths", { ...fill(part), map, options: { ...options, version } });
    const { version, join } = await inParts(items, options?.version, ask, limit);
    return { version, paths: join((reply) => reply.paths) };
  }
}
