import assert from "node:assert/strict";
import { test } from "node:test";
import { DARK, LIGHT } from "../../client/web/src/ui/palette";
import { goCornerToCorner, openRoom, ROOM } from "./room";
import { eventually, Viewer } from "./viewer";

const TOKENS = {
  KEIRO_TOKEN: "writer-0123456789abcdef",
  KEIRO_READ_TOKEN: "reader-0123456789abcdef",
};

test("a token is asked for, kept out of addresses, and a read-only one still shows paths", async (t) => {
  const viewer = await Viewer.start(t, TOKENS);
  const addresses: string[] = [];
  viewer.page.on("request", (request) => addresses.push(request.url()));
  const give = async (token: string): Promise<void> => {
    await viewer.page.locator("input[type=password]").fill(token);
    await viewer.press("Enter");
  };
  await viewer.server.call("MapService/CreateMap", ROOM);
  await viewer.open();
  await viewer.says("This server needs a token");
  await give("a-wrong-one");
  await viewer.says("The server does not accept that token.");
  await give(TOKENS.KEIRO_READ_TOKEN);
  await goCornerToCorner(viewer);
  await viewer.choose("Shortest paths");
  await viewer.reads({ "Shortest paths": "3" });

  await viewer.choose("Wall");
  await viewer.drag(ROOM, { x: 3, y: 3 });
  await viewer.says(/The edit was not made. The server refused: the token is read-only/);
  assert(await viewer.page.getByRole("radio", { name: "Wall" }).isDisabled());
  await viewer.choose("Live sessions");
  await viewer.says(/ListSessions needs a read-write one/);

  await viewer.click("Use another token");
  await give(TOKENS.KEIRO_TOKEN);
  await viewer.reads({ "Open sessions": /^\d/ });
  await viewer.page.reload();
  await viewer.reads({ Cost: /\d/ });
  assert.doesNotMatch([...addresses, viewer.page.url()].join(), /0123456789/);
});

test("a lost connection is said plainly, and the viewer recovers when the server is back", async (t) => {
  const viewer = await openRoom(t);
  await viewer.choose("Wall");
  await viewer.drag(ROOM, { x: 0, y: 3 }, { x: 6, y: 3 });
  await viewer.reads({ Cost: "No path" });
  await viewer.server.kill();
  await viewer.says("The connection to the server is lost");
  await viewer.server.start();
  await viewer.says("The server no longer has the scratch copy");
  await viewer.server.call("MapService/CreateMap", ROOM);
  await viewer.reads({ Cost: /^\d/ });
  assert.equal(await viewer.page.getByText("The connection to the server is lost").count(), 0);
});

test("a map's name is only ever text, and the policy forbids markup and inline script", async (t) => {
  const viewer = await Viewer.start(t);
  const name = `<img src="x"> & 'añil' 100%/#地図`;
  await viewer.server.call("MapService/CreateMap", ROOM);
  await viewer.server.call("MapService/CreateMap", { name, rows: ["..W"] });
  const response = await viewer.page.goto(`${viewer.server.url}#paths/room`);
  await viewer.page.getByRole("combobox", { name: "Map" }).selectOption({ label: name });
  await viewer.says("3 × 1");
  await viewer.page.reload();
  await viewer.showsCell({ width: 3, height: 1 }, { x: 2, y: 0 }, LIGHT.water, 0.42);
  await viewer.server.call("MapService/DeleteMap", { name });
  await viewer.says(/The server refused: .*<img src=/);
  assert.equal(await viewer.page.locator("main img").count(), 0);

  const policy = response?.headers()["content-security-policy"] ?? "";
  assert.match(policy, /^default-src 'none'; script-src 'self';.*trusted-types 'none'$/);
  assert.doesNotMatch(policy, /unsafe|\*|data:|http/);
});

test("the theme follows the system until it is switched, and the panel counts calls", async (t) => {
  const viewer = await openRoom(t);
  const background = () =>
    viewer.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await viewer.page.emulateMedia({ colorScheme: "dark" });
  await viewer.showsCell(ROOM, { x: 1, y: 1 }, DARK.wall);
  assert.notEqual(await background(), "rgb(255, 255, 255)");
  await viewer.click("Switch to light");
  await viewer.showsCell(ROOM, { x: 1, y: 1 }, LIGHT.wall);
  assert.equal(await background(), "rgb(255, 255, 255)");

  await eventually(async () => {
    await viewer.server.mapNames();
    assert.match(await viewer.fact("Calls a second").innerText(), /^[1-9]/);
  });
  await viewer.reads({ Median: /^[\d.]+ [µm]s$/, "99th percentile": /^[\d.]+ [µm]?s$/ });
});
