// What a game sees when its server is killed, and comes back on the same data folder.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";

import { Tick, changes, type v1 } from "keiro-client";

import { Server } from "./server.mjs";

const YARD = [".....", ".###.", "....."];

/** A cell of the top row. */
const at = (x: number) => ({ x, y: 0 });

/** Each session's start and goal columns, and its cost. */
const trips = ({ sessions }: { sessions: v1.Session[] }) =>
  Object.fromEntries(sessions.map((s) => [s.id, [s.start?.x, s.goal?.x, s.path?.cost]]));

async function serveYard(context: TestContext) {
  const server = await Server.serve(context);
  const client = server.connect();
  await client.createMap("yard", YARD);
  return { server, client };
}

/** A group with one session, and a watch that has listed it. */
async function watchYard(context: TestContext) {
  const { server, client } = await serveYard(context);
  const group = await client.openGroup("yard");
  await group.tick(new Tick().open(1, at(0), at(4)));
  const watch = group.watch();
  context.after(() => watch.return());
  const next = async () => (await watch.next()).value!;
  assert.deepEqual(trips(await next()), { 1: [0, 4, 4] });
  return { server, client, group, next };
}

test("a call waits for the server to come back", async (context) => {
  const { server, client } = await serveYard(context);
  await server.kill();
  const gate = changes.putObstacle("gate", at(2));
  const [map] = await Promise.all([client.editMap("yard", [gate]), server.start()]);
  assert.equal(map.obstacles, 1);
});

test("a request applies once under its id", async (context) => {
  const { server, client } = await serveYard(context);
  const sendAll = async () =>
    [
      await client.createMap("dock", [".."], { requestId: "create" }),
      await client.applyEdit("dock", [changes.block(at(0))], { requestId: "edit" }),
      await client.forkMap("yard", "match", { requestId: "fork" }),
      await client.deleteMap("match", { requestId: "delete" }),
    ].map(({ repeated }) => repeated);
  assert.deepEqual(await sendAll(), [false, false, false, false]);
  await server.restart();
  assert.deepEqual(await sendAll(), [true, true, true, true]);
});

test("a group is restored as it stood", async (context) => {
  const { server, client } = await serveYard(context);
  const group = await client.openGroup("yard");
  await group.tick(
    new Tick()
      .placeTarget(8, at(4))
      .placeTarget(9, at(3))
      .open(1, at(0), at(4), { within: 1 })
      .follow(2, at(0), 8)
      .follow(3, at(0), 9)
      .follow(4, at(0), 8)
      .open(5, at(0), at(1)),
  );
  const before = await group.tick(
    new Tick().moveStart(1, at(1)).moveGoal(4, at(1)).close(5).removeTarget(9),
  );
  await assert.rejects(group.tick(new Tick().close(1).moveStart(5, at(0))));
  await server.restart();
  const after = await group.tick(new Tick().placeTarget(8, at(2)).placeTarget(9, at(0)));
  assert.deepEqual(trips(after), { 1: [1, 4, 2], 2: [0, 2, 2], 3: [0, 3, 3], 4: [0, 1, 1] });
  assert.ok(after.sessions.every(({ revision }) => revision > before.revision));
  assert.deepEqual([group.reopenings, trips(await group.tick())], [1, {}]);
});

test("a watch reopens its group", async (context) => {
  const { server, client, next } = await watchYard(context);
  await server.restart();
  await client.editMap("yard", [changes.block(at(2))]);
  assert.deepEqual(trips(await next()), { 1: [0, 4, 8] });
});

test("a watch tells of a close that it missed", async (context) => {
  const { server, group, next } = await watchYard(context);
  await server.restart();
  await group.tick(new Tick().close(1));
  assert.deepEqual((await next()).closed, [1]);
});

test("says why a group is not reopened", async (context) => {
  const { server, client } = await serveYard(context);
  assert.ok((await client.forkMap("yard", "match", { ephemeral: true })).map?.ephemeral);
  const [mapless, closed] = [await client.openGroup("match"), await client.openGroup("yard")];
  const attached = client.attachGroup((await client.openGroup("yard")).id);
  await closed.close();
  await server.restart();
  await assert.rejects(mapless.tick(), { groupEnd: "lost", message: /cannot be reopened.*match/ });
  await assert.rejects(closed.tick(), { groupEnd: "closed" });
  await assert.rejects(attached.tick(), { groupEnd: "lost" });
});
