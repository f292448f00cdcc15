// What the package sends, and does about failures, seen from a scripted server.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { promisify } from "node:util";

import * as grpc from "@grpc/grpc-js";
import { Client, Tick, changes, v1 } from "keiro-client";

const GROUP = "run.secret.eWFyZA"; // On the map "yard".
const LOST = { code: grpc.status.UNAVAILABLE };
const FULL = { code: grpc.status.RESOURCE_EXHAUSTED };
const SHED = { ...FULL, metadata: new grpc.Metadata() };
SHED.metadata.set("keiro-retry", "overloaded");
const ORIGIN = { x: 0, y: 0 };

/** Starts a server that answers each call with the next of `replies`, or never if there is none. */
async function script(context: TestContext, replies: object[]) {
  const requests: object[] = [];
  const maps: unknown[] = [];
  const server = new grpc.Server();
  const services = [
    v1.MapServiceDefinition,
    v1.MazeServiceDefinition,
    v1.PathServiceDefinition,
    v1.PursuitServiceDefinition,
    v1.SessionServiceDefinition,
  ];
  for (const { fullName, methods } of services) {
    for (const { name, requestType, responseType } of Object.values(methods)) {
      const answer = (call: grpc.ServerWritableStream<object, object>) => {
        requests.push(call.request);
        maps.push(call.metadata.get("keiro-map").join());
        const reply = replies.shift();
        if (reply && "code" in reply) call.emit("error", reply);
        else if (reply) call.write(reply, () => call.end());
      };
      const encode = (reply: object) =>
        Buffer.from(responseType.encode(responseType.create(reply)).finish());
      server.register(`/${fullName}/${name}`, answer, encode, requestType.decode, "serverStream");
    }
  }
  const bind = promisify(server.bindAsync.bind(server));
  const port = await bind("127.0.0.1:0", grpc.ServerCredentials.createInsecure());
  const client = new Client(`127.0.0.1:${port}`, { retries: 1 });
  context.after(() => {
    client.close();
    server.forceShutdown();
  });
  return { client, requests, maps };
}

test("retries a read as often as it may", async (context) => {
  const { client, requests } = await script(context, [LOST, { map: { width: 5 } }, LOST, LOST]);
  assert.equal((await client.getMap("yard")).width, 5);
  await assert.rejects(client.getMap("yard"), /UNAVAILABLE: the server at 127.0.0.1/);
  assert.equal(requests.length, 4);
});

test("repeats a change under one id of its own", async (context) => {
  const { client, requests, maps } = await script(context, new Array(10).fill(LOST));
  const wall = changes.block(ORIGIN);
  const calls = [
    () => client.createMap("yard", ["."]),
    () => client.editMap("yard", [wall]),
    () => client.forkMap("level", "yard"),
    () => client.deleteMap("yard"),
    () => client.attachGroup(GROUP).tick(new Tick().edit(wall)),
  ];
  const ids = new Set([""]);
  for (const call of calls) {
    await assert.rejects(call, { code: "UNAVAILABLE" });
    const [first, second] = requests.splice(0) as { requestId: string }[];
    assert.equal(first.requestId, second.requestId);
    assert.ok(!ids.has(first.requestId));
    ids.add(first.requestId);
  }
  assert.deepEqual(maps, new Array(10).fill("yard"));
});

test("never repeats a tick whose lost reply would lose news", async (context) => {
  const { client } = await script(context, [LOST, {}]);
  await assert.rejects(client.call("tick", { group: GROUP }), { code: "UNAVAILABLE" });
});

test("never repeats a step that may have been played", async (context) => {
  const { client } = await script(context, [{}, LOST, {}]);
  await client.getMap("yard");
  await assert.rejects(client.call("stepGame", { game: GROUP }), { code: "UNAVAILABLE" });
});

test("routes what was opened as it routed the opening", async (context) => {
  const { client, maps } = await script(context, new Array(9).fill({}));
  await client.call("closeGroup", { group: GROUP });
  await client.call("openPursuit", { map: "yard" });
  await client.call("tickPursuit", { pursuit: GROUP });
  await client.call("openGame", { setup: { map: "yard" } });
  await client.call("stepGame", { game: GROUP });
  assert.deepEqual(maps.splice(0), new Array(5).fill("yard"));
  await client.call("openGame", {});
  await client.call("stepGame", { game: "run.secret." });
  await client.call("openExplorer", {});
  await client.call("stepExplorer", { explorer: "run.secret." });
  assert.deepEqual(maps, new Array(4).fill(""));
});

test("routes many tries by the first", async (context) => {
  const { client, maps } = await script(context, [{}, {}]);
  await client.call("tryEdits", { tries: [{ name: "yard" }, { name: "fen" }] });
  await client.call("tryEdits", { tries: [] });
  assert.deepEqual(maps, ["yard", ""]);
});

test("retries a shed call, but not one over a limit", async (context) => {
  const { client } = await script(context, [FULL, SHED, { map: { width: 5 } }]);
  await assert.rejects(client.getMap("yard"), { code: "RESOURCE_EXHAUSTED", overloaded: false });
  assert.equal((await client.getMap("yard")).width, 5);
});

test("a tick fetches every page and survives a lost reply", async (context) => {
  const { client, requests } = await script(context, [
    LOST,
    { revision: 7, sessions: [{ id: 1 }], more: true },
    { revision: 9, sessions: [{ id: 2 }] },
  ]);
  const reply = await client.attachGroup(GROUP).tick(new Tick().moveStart(1, ORIGIN));
  assert.deepEqual([reply.sessions.map(({ id }) => id), reply.revision], [[1, 2], 9]);
  const sent = (requests as v1.TickRequest[]).map((tick) => [tick.sinceRevision, tick.starts?.ids]);
  assert.deepEqual(sent, [
    [0, [1]],
    [0, [1]],
    [7, undefined],
  ]);
});

test("asks later parts on the version of the first", async (context) => {
  const { client, requests } = await script(context, [{ version: 7 }, { version: 7 }]);
  await client.findPaths("yard", new Array(65537).fill({ start: ORIGIN, goal: ORIGIN }));
  assert.deepEqual(
    (requests as v1.FindPathsRequest[]).map(({ options }) => options?.version),
    [0, 7],
  );
});

test("escapes the map's name", async (context) => {
  const { client, maps } = await script(context, [{}]);
  await client.getMap('caféa "1"');
  assert.deepEqual(maps, [String.raw`caf\xc3\xa9\x61 \"1\"`]);
});

test("gives up on a silent server", async (context) => {
  const hasty = (await script(context, [])).client.withTimeout(50);
  const late = { code: "DEADLINE_EXCEEDED", message: /did not answer in time/ };
  await assert.rejects(hasty.getMap("yard"), late);
  await assert.rejects(hasty.attachGroup(GROUP).watch({ heartbeatMillis: 10 }).next(), late);
});
