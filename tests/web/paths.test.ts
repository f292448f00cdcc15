import assert from "node:assert/strict";
import { test } from "node:test";
import { LIGHT } from "../../client/web/src/ui/palette";
import { block, openRoom, ROOM } from "./room";
import { eventually, Viewer } from "./viewer";

test("a newcomer adds the sample map, and tries its profiles and the algorithms", async (t) => {
  const viewer = await Viewer.start(t);
  await viewer.open();
  await viewer.says("This server has no maps yet");
  await viewer.click("Add a sample map");
  await viewer.reads({ Cost: /^\d/, "Search time": /^[\d.]+ [µm]?s$/ });
  await viewer.showsColours([LIGHT.trees, LIGHT.water, LIGHT.wall, LIGHT.path, LIGHT.start]);

  await viewer.type("Start", "17,32");
  await viewer.type("Goal", "121,66");
  for (const name of ["cart", "swimmer"]) {
    await viewer.field("Profile").selectOption({ label: name });
    const trip = {
      start: { x: 17, y: 32 },
      goals: [{ x: 121, y: 66 }],
      options: { profile: { name } },
    };
    const { path } = await viewer.server.call("PathService/FindPath", { map: "valley", ...trip });
    await viewer.reads({ Cost: String(Number(path?.cost?.toFixed(2))) });
  }
  await viewer.field("Algorithm").selectOption({ label: "A*" });
  await viewer.reads({ "Answered by": "A*" });
  await viewer.says(/It expanded [\d,]+ cells/);
});

test("the path follows a marker while it is dragged", async (t) => {
  const viewer = await openRoom(t);
  await viewer.hold(ROOM, { x: 6, y: 6 }, { x: 6, y: 0 });
  await viewer.reads({ Cost: "6", "Answered by": "Direct" });
  await viewer.showsCell(ROOM, { x: 4, y: 0 }, LIGHT.path);
  await viewer.page.mouse.up();
  await viewer.drag(ROOM, { x: 0, y: 0 }, { x: 1, y: 1 });
  await viewer.reads({ Cost: "No path" });
  await viewer.says("This unit cannot stand at the start.");

  await viewer.type("Start", "0,3");
  await viewer.field("Profile").selectOption({ label: "cutting corners" });
  await viewer.reads({ Cost: "8.41" });

  await viewer.type("Start", "7,0");
  const complaint = await viewer
    .field("Start")
    .evaluate((input: HTMLInputElement) => input.validationMessage);
  assert.equal(complaint, "Give a cell from 0,0 to 6,6.");
});

test("edits go to a leased scratch copy until the live map is chosen", async (t) => {
  const viewer = await openRoom(t);
  const { server } = viewer;
  const version = async () =>
    (await server.call("MapService/GetMap", { name: "room" })).map?.version;
  const before = await version();
  await viewer.choose("Wall");
  await viewer.drag(ROOM, { x: 0, y: 3 }, { x: 6, y: 3 });
  await viewer.reads({ Cost: "No path" });
  await viewer.choose("Erase");
  await viewer.drag(ROOM, { x: 3, y: 3 });
  await viewer.reads({ Cost: "12" });
  await viewer.showsCell(ROOM, { x: 0, y: 3 }, LIGHT.obstacle);
  await viewer.choose("Terrain");
  await viewer.field("Terrain to paint").selectOption({ label: "Mud ×4" });
  await viewer.drag(ROOM, { x: 3, y: 1 }, { x: 3, y: 2 });
  await viewer.reads({ Cost: "18" });

  const [, scratch] = (await server.call("MapService/ListMaps", {})).maps ?? [];
  assert(scratch.ephemeral && scratch.leaseSeconds);
  assert.equal(await version(), before);
  await viewer.click("Discard copy");
  await viewer.reads({ Cost: "12" });
  await eventually(async () => assert.deepEqual(await server.mapNames(), ["room"]));

  await viewer.choose("Live map");
  await viewer.choose("Wall");
  await viewer.drag(ROOM, { x: 3, y: 3 });
  await eventually(async () => assert.notEqual(await version(), before));
  assert.deepEqual(await server.mapNames(), ["room"]);
});

test("a stroke in the scratch copy stays there, though the user turns to the live map", async (t) => {
  const viewer = await openRoom(t);
  const version = async () =>
    (await viewer.server.call("MapService/GetMap", { name: "room" })).map?.version;
  const before = await version();
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await viewer.page.route("**/ForkMap", (route) => released.then(() => route.continue()));
  await viewer.choose("Wall");
  await viewer.drag(ROOM, { x: 0, y: 3 }, { x: 6, y: 3 });
  await viewer.choose("Live map");
  const rest = viewer.page.waitForResponse(
    (reply) => /"x":6/.test(reply.request().postData() ?? "") && reply.url().endsWith("/EditMap"),
  );
  release();
  await rest;
  await viewer.choose("Scratch copy");
  await viewer.reads({ Cost: "No path" });
  assert.equal(await version(), before);
});

test("erasing takes away an obstacle, and leaving the page takes away its scratch copy", async (t) => {
  const viewer = await openRoom(t);
  const area = { origin: { y: 3 }, width: 7 };
  await viewer.server.call("MapService/EditMap", {
    name: "room",
    changes: [{ putObstacle: { id: "gate", area } }],
  });
  await viewer.reads({ Cost: "No path" });
  await viewer.choose("Erase");
  await viewer.drag(ROOM, { x: 1, y: 3 });
  await viewer.reads({ Cost: "12" });
  await viewer.page.reload();
  await eventually(async () => assert.deepEqual(await viewer.server.mapNames(), ["room"]));
});

test("another client's edits, replacement and deletion show as they happen", async (t) => {
  const viewer = await openRoom(t);
  await block(viewer, 3, 3);
  await viewer.showsCell(ROOM, { x: 3, y: 3 }, LIGHT.obstacle);
  await viewer.server.call("MapService/CreateMap", {
    name: "room",
    rows: ["..W.."],
    replace: true,
  });
  await viewer.showsCell({ width: 5, height: 1 }, { x: 2, y: 0 }, LIGHT.water);
  await viewer.server.call("MapService/DeleteMap", { name: "room" });
  await viewer.says(/The server refused: .*"room"/);
});

test("a path leads through floors, which can be stepped through", async (t) => {
  const viewer = await Viewer.start(t);
  const tower = {
    name: "tower",
    width: 5,
    height: 2,
    depth: 2,
    rows: [".....", "WWWWW", ".....", "#####"],
  };
  const putLink = { id: "stairs", from: { x: 4 }, to: { x: 4, z: 1 }, cost: 2.5 };
  await viewer.server.call("MapService/CreateMap", tower);
  await viewer.server.call("MapService/EditMap", { name: "tower", changes: [{ putLink }] });
  await viewer.open("#paths/tower");
  await viewer.showsCell(tower, { x: 2, y: 1 }, LIGHT.water);
  await viewer.reads({ Cost: /\d/ });
  await viewer.type("Start", "0,0,0");
  await viewer.type("Goal", "1,0,1");
  await viewer.reads({ Cost: "9.5" });
  await viewer.showsCell(tower, { x: 2, y: 1 }, LIGHT.wall);
  await viewer.click("Floor below");
  await viewer.showsCell(tower, { x: 2, y: 1 }, LIGHT.water);
  await viewer.hold(tower, { x: 4, y: 0 });
  await viewer.says("Link “stairs”, 4,0,0 → 4,0,1, cost 2.5");
});

test("the keyboard alone moves the ends and draws a wall", async (t) => {
  const viewer = await openRoom(t);
  const focused = () => viewer.page.evaluate(() => document.activeElement?.ariaLabel);
  for (let presses = 0; (await focused()) !== "Map"; presses++) {
    assert(presses < 12);
    await viewer.press("Tab");
  }
  await viewer.press("ArrowDown", "g");
  await viewer.reads({ Cost: "7" });
  await viewer.press("ArrowUp", "ArrowUp", "2", "Space");
  await viewer.reads({ Cost: "11" });
  await viewer.press("Tab", "ArrowDown");
  assert.equal(await focused(), "Start marker, at 0,1");
  await viewer.reads({ Cost: "10" });
  await viewer.press("?");
  await viewer.says("Zoom in, zoom out, fit the map");
});

test("a map of 5001 x 5001 is panned and zoomed without being read whole", async (t) => {
  const viewer = await Viewer.start(t);
  const vast = { name: "vast", width: 5001, height: 5001 };
  const cells = Buffer.alloc(vast.width * vast.height, "T");
  cells.fill(".", 4000 * vast.width, 4001 * vast.width);
  let uploadId: string | undefined;
  for (let offset = 0; offset < cells.length; offset += 2 << 20) {
    const page = cells.subarray(offset, offset + (2 << 20)).toString("base64");
    ({ uploadId } = await viewer.server.call("MapService/UploadCells", {
      uploadId,
      offset: String(offset),
      cells: page,
    }));
  }
  await viewer.server.call("MapService/CreateMap", { ...vast, uploadId });
  let bytes = 0;
  viewer.page.on("response", (response) => {
    if (response.url().includes("keiro.v1"))
      bytes += Number(response.headers()["content-length"] ?? 0);
  });
  await viewer.open();
  await viewer.showsCell(vast, { x: 900, y: 900 }, LIGHT.trees);
  await viewer.reads({ Cost: /^[\d,]+$/ });

  const { x, y } = await viewer.pixelOf(vast, { x: 2000, y: 1000 });
  const column = async () => Number.parseInt(await viewer.field("Cell").innerText(), 10);
  await viewer.page.mouse.move(x, y);
  await viewer.page.mouse.wheel(0, -1800);
  await viewer.says(/^\d+,\d+ · Trees, blocked$/);
  await viewer.page.mouse.move(x + 1, y);
  const before = await column();
  assert(Math.abs(before - 2000) < 20, `the zoom drifted to column ${before}`);
  await viewer.page.mouse.down();
  await viewer.page.mouse.move(x - 200, y, { steps: 2 });
  await viewer.page.mouse.up();
  await viewer.page.mouse.move(x + 1, y);
  assert((await column()) > before + 5);
  assert(bytes < cells.length / 4, `it read ${bytes} bytes`);
});
