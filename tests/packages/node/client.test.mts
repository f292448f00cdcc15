// The installed package against the server at $KEIRO_SERVER.
import assert from "node:assert/strict";
import { after, afterEach, beforeEach, describe, it } from "node:test";

import * as keiro from "keiro-client";
import { Client, Tick, changes, v1 } from "keiro-client";

const YARD = [".....", ".###.", "....."];

const at = (x: number, y: number, z = 0) => ({ x, y, z });
const costsOf = ({ paths }: v1.FindPathsResponse) => paths.map((path) => path.cost);

describe("Client", () => {
  const client = new Client(process.env.KEIRO_SERVER);
  beforeEach(() => client.createMap("yard", YARD));
  afterEach(async () => {
    for (const { name } of await client.listMaps()) await client.deleteMap(name);
  });
  after(() => client.close());

  it("finds a path round an edit", async () => {
    const map = await client.editMap("yard", [changes.block(at(2, 0))]);
    const { version, path } = await client.findPath("yard", at(0, 0), at(4, 0));
    assert.equal(version, map.version);
    assert.deepEqual(keiro.waypoints(path), [at(0, 0), at(0, 2), at(4, 2), at(4, 0)]);
    assert.deepEqual(keiro.nextCell(path), at(0, 1));
  });

  it("chases through a generated maze", async () => {
    const recipe = { width: 9, height: 1 };
    const { start, goal } = await client.call("generateMaze", { name: "shaft", recipe });
    const { pursuit } = await client.call("openPursuit", { map: "shaft", rules: { chasers: 1 } });
    const tick = { pursuit, target: goal, chasers: [{ cell: start }] };
    assert.deepEqual((await client.call("tickPursuit", tick)).moves?.xy, [2, 1]);
  });

  it("reads a stream", async () => {
    await client.call("generateMaze", { name: "crypt", recipe: { width: 9 } });
    let last: v1.ExploreMazeResponse | undefined;
    for await (const part of client.stream("exploreMaze", { map: "crypt" })) last = part;
    assert.ok(last?.shortest);
    assert.equal(last.exploration?.route, last.shortest);
    await assert.rejects(client.stream("watchMap", { map: "none" }).next(), { code: "NOT_FOUND" });
  });

  it("takes the cheapest goal", async () => {
    const goals = [at(4, 0), { x: 0, y: 2, width: 4 }, at(0, 0)];
    const { path } = await client.findPath("yard", at(4, 2), goals);
    assert.deepEqual([path?.cost, path?.goal], [1, 1]);
    const toAny = await client.findPathsToAny("yard", [at(0, 0), at(4, 1)], [at(4, 0), at(0, 2)]);
    assert.deepEqual(costsOf(toAny), [2, 1]);
    assert.deepEqual([toAny.paths[0].goal, toAny.paths[1].goal], [1, 0]);
    const query = { start: at(0, 0), goals: { cells: [at(4, 0)] }, terms: { maxCost: 1 } };
    const { paths } = await client.findPathsInFull("yard", [query]);
    assert.equal(paths[0].status, v1.PathStatus.LIMIT_REACHED);
  });

  it("applies and undoes each kind of change", async () => {
    const map = await client.editMap("yard", [
      changes.setWeight("~", 3),
      changes.setTerrain(at(1, 0), "~"),
      changes.setWeight("~", 1, "boat"),
      changes.putObstacle("cart", at(0, 1)),
      changes.putLink("hole", at(0, 2), at(4, 2), 1),
      changes.open(at(2, 1)),
    ]);
    assert.equal(map.profiles[0].name, "boat");
    assert.equal(String((await client.readCells("yard")).cells), ".~....#.#......");
    assert.equal((await client.listLinks("yard")).links[0].id, "hole");
    const { profiles, obstacles, links } = await client.editMap("yard", [
      changes.removeProfile("boat"),
      changes.removeObstacle("cart"),
      changes.removeLink("hole"),
    ]);
    assert.deepEqual([profiles, obstacles, links], [[], 0, 0]);
  });

  it("climbs between floors", async () => {
    await client.createMap("tower", keiro.terrainFromRows(["..."], ["..."]));
    await client.editMap("tower", [changes.putLink("stairs", at(0, 0), at(2, 0, 1), 1)]);
    const { paths } = await client.findPaths("tower", [{ start: at(0, 0), goal: at(1, 0, 1) }]);
    assert.deepEqual(keiro.waypoints(paths[0]), [at(0, 0), at(2, 0, 1), at(1, 0, 1)]);
    assert.deepEqual(keiro.nextCell(paths[0]), at(2, 0, 1));
    const field = await client.findFlowField("tower", at(1, 0, 1));
    assert.deepEqual([field.next(at(0, 0)), field.link(at(0, 0))], [at(2, 0, 1), "stairs"]);
  });

  it("answers in world coordinates", async () => {
    const frame = keiro.makeFrame({ x: -64, y: 0 }, { x: 16, y: 0 }, { x: 0, y: 16 });
    await client.createMap("café", YARD, { frame });
    const [start, goal] = [
      { x: -60, y: 1 },
      { x: 10.5, y: 3 },
    ];
    const { path } = await client.findWorldPath("café", start, goal);
    assert.deepEqual(keiro.points(path), [
      { x: -56, y: 8, floor: 0 },
      { x: 8, y: 8, floor: 0 },
    ]);
    assert.deepEqual((await client.findWorldPaths("café", [{ start, goal }])).paths, [path]);
  });

  it("pages a large map both ways", async () => {
    const side = 2100;
    const cells = Buffer.from(`#${".".repeat(side * side - 2)}T`);
    await client.createMap("large", { width: side, height: side, cells });
    await client.editMap("large", [changes.block(at(3, side - 1))]);
    const { cells: read, covered } = await client.readCells("large");
    assert.ok(cells.equals(read));
    const blocked = side * (side - 1) + 3;
    assert.deepEqual([covered.indexOf(1), covered.lastIndexOf(1)], [blocked, blocked]);
  });

  it("pages lists", async () => {
    const ids = Array.from({ length: 25_000 }, (_, i) => String(i).padStart(100, "0"));
    await client.editMap(
      "yard",
      ids.map((id) => changes.putObstacle(id, at(1, 1))),
    );
    const { obstacles } = await client.listObstacles("yard");
    assert.deepEqual(obstacles.map(({ id }) => id).sort(), ids);
    for (let i = 0; i < 256; i++) await client.createMap(`map ${i}`, ["."]);
    assert.equal((await client.listMaps()).length, 257);
  });

  it("splits what is over the server's limit", async () => {
    const pairs = new Array(65536).fill({ start: at(0, 0), goal: at(4, 0) });
    pairs.push({ start: at(0, 0), goal: at(2, 1) });
    const statuses = (await client.findPaths("yard", pairs)).paths.map((path) => path.status);
    assert.deepEqual(statuses.slice(65535), [v1.PathStatus.FOUND, v1.PathStatus.GOAL_BLOCKED]);
    assert.deepEqual((await client.checkReachable("yard", pairs)).statuses, statuses);
    assert.deepEqual((await client.checkSight("yard", pairs)).clear.slice(65535), [true, false]);
    const starts = [...new Array(512).fill(at(0, 0)), at(1, 0)];
    const { costs } = await client.findCosts("yard", starts, new Array(512).fill(at(4, 0)));
    assert.deepEqual([costs.length, costs[0], costs.at(-1)], [513 * 512, 4, 3]);
  });

  it("finds the nearest open cell", async () => {
    const { nearest } = await client.findNearest("yard", [at(2, 1)], { avoid: [at(2, 0)] });
    assert.deepEqual(keiro.unpack(nearest), [at(2, 2)]);
  });

  it("steers by a flow field of several pages", async () => {
    await client.createMap("plain", new Array(700).fill(`#${".".repeat(999)}`));
    const field = await client.findFlowField("plain", at(999, 699), { costs: true });
    assert.deepEqual([field.next(at(1, 699)), field.cost(at(1, 699))], [at(2, 699), 998]);
    assert.deepEqual(
      [field.next(at(999, 0)), field.next(at(999, 699))],
      [at(999, 1), at(999, 699)],
    );
    assert.deepEqual([field.next(at(0, 0)), field.cost(at(0, 700))], [undefined, undefined]);
  });

  it("streams queries", async () => {
    const queries = [3, 1].map((x) => ({ id: x, query: { start: at(0, 0), goals: [at(x, 0)] } }));
    const replies = [];
    for await (const { id, answer } of client.streamPaths("yard", queries)) {
      replies.push([id, answer?.path?.cost]);
    }
    assert.deepEqual(replies, [
      [3, 3],
      [1, 1],
    ]);
    await assert.rejects(client.streamPaths("nowhere", queries).next(), { code: "NOT_FOUND" });
  });

  it("makes any other call", async () => {
    const { map } = await client.call("forkMap", { name: "yard", newName: "b", leaseSeconds: 60 });
    assert.equal(map?.leaseSeconds, 60);
    // @ts-expect-error: a request has only its own fields.
    await assert.rejects(client.call("getMap", { map: "yard" }), keiro.KeiroError);
  });

  it("names the cause of an error", async () => {
    await assert.rejects(client.getMap("nowhere"), { code: "NOT_FOUND", message: /nowhere/ });
    await assert.rejects(client.createMap("odd", ["..", ".?"]), { cell: at(1, 1) });
    const wall = changes.block({ x: 2, y: 0, height: 3 });
    const keepConnected = [changes.connect(at(0, 0), at(4, 0))];
    await assert.rejects(client.editMap("yard", [wall], { keepConnected }), { cutOff: 0 });
    await assert.rejects(client.createMap("odd", ["..", "."]), /row 1 has 1 cells, but the first/);
    await assert.rejects(client.findPath("yard", at(0.5, 0), at(4, 0)), /0\.5/);
    assert.throws(() => client.attachGroup("yard"), /not a group's id/);
  });

  it("sends ticks in order, each reporting what changed since the last", async () => {
    const group = await client.openGroup("yard");
    const [, failed, edited] = await Promise.allSettled([
      group.tick(new Tick().open(1, at(0, 0), at(4, 0)).open(2, at(0, 2), at(4, 2))),
      group.tick(new Tick().moveStart(3, at(0, 0))),
      group.tick(new Tick().edit(changes.block(at(2, 0)))),
    ]);
    assert.ok(failed.status === "rejected" && edited.status === "fulfilled");
    assert.deepEqual(
      edited.value.sessions.map(({ id, path }) => [id, path?.cost]),
      [[1, 8]],
    );
    assert.equal((await client.attachGroup(group.id).tick()).sessions.length, 2);
    await group.tick(new Tick().moveGoal(2, at(1, 2)));
    const { set } = await group.read(2, { cells: true });
    assert.deepEqual(keiro.unpack(set?.cells), [at(0, 2), at(1, 2)]);
    await group.close();
    await assert.rejects(group.tick(), { groupEnd: "closed" });
  });

  it("watches until the loop, a signal or the group ends", async () => {
    const group = await client.openGroup("yard");
    await group.tick(new Tick().open(1, at(0, 0), at(4, 0)));
    const costs = [];
    for await (const { sessions } of group.watch({ heartbeatMillis: 10 })) {
      costs.push(...sessions.map(({ path }) => path?.cost));
      if (costs.length === 2) break;
      await group.tick(new Tick().edit(changes.block(at(2, 0))));
    }
    assert.deepEqual(costs, [4, 8]);

    const stop = new AbortController();
    for await (const _ of group.watch({ signal: stop.signal })) stop.abort();
    await assert.rejects(
      async () => {
        for await (const _ of group.watch()) await group.close();
      },
      { groupEnd: "closed" },
    );
  });
});
