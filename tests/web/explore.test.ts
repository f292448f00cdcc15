import assert from "node:assert/strict";
import { test } from "node:test";
import { LIGHT } from "../../client/web/src/ui/palette";
import { eventually, Viewer } from "./viewer";

// Two floors of two rooms. The one way leads east from the start, at 1,1,3, and then down.
const HOUSE = {
  name: "house",
  width: 5,
  height: 3,
  depth: 5,
  profile: { moves: 6 },
  rows: ["#####", "###.#", "###.#", "#...#", "#####"].flatMap((row, z) => [
    "#####",
    z === 1 ? "#.#.#" : row,
    "#####",
  ]),
};

test("an exploration is replayed floor by floor and in three dimensions", async (t) => {
  const viewer = await Viewer.start(t);
  await viewer.open("#explore");
  await viewer.reads({ "Shortest possible": /^\d+$/ });
  const shortest = await viewer.fact("Shortest possible").innerText();
  await viewer.reads({ "Final route (D)": shortest });
  await viewer.says(new RegExp(`step ${shortest} of ${shortest}$`));
  assert.equal(await viewer.field("Floor").innerText(), "z = 1");

  const solid = viewer.page.getByRole("application", { name: /three dimensions/ });
  const picture = () => solid.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await viewer.showsColours([LIGHT.path, LIGHT.goal], solid);
  const before = await picture();
  await solid.press("ArrowLeft");
  await eventually(async () => assert.notEqual(await picture(), before));

  await viewer.page.getByRole("button", { name: /^Trip 1\b/ }).click();
  await viewer.says(/^Trip 1, step 0 of/);
  assert.equal(await viewer.field("Floor").innerText(), "z = 9");
  await viewer.field("Speed").selectOption("2000");
  await viewer.click("Play");
  await viewer.says(new RegExp(`step ${shortest} of ${shortest}$`));

  const scouted = await viewer.fact("Steps in all (TD)").innerText();
  await viewer.field("Strategy").selectOption({ label: "Plain Trémaux" });
  await eventually(async () =>
    assert.notEqual(await viewer.fact("Steps in all (TD)").innerText(), scouted),
  );
});

test("its walls and the ways between its floors are edited one by one", async (t) => {
  const viewer = await Viewer.start(t);
  await viewer.server.call("MapService/CreateMap", HOUSE);
  await viewer.open("#explore/house");
  await viewer.reads({ "Shortest possible": "2" });
  await viewer.page.getByRole("checkbox", { name: "Follow floors" }).uncheck();
  await viewer.choose("Way up");
  await viewer.drag(HOUSE, { x: 3, y: 1 });
  await viewer.reads({ "Shortest possible": "none" });
  await viewer.says("none is the exit");

  await viewer.drag(HOUSE, { x: 1, y: 1 });
  await viewer.choose("Wall");
  await viewer.drag(HOUSE, { x: 2, y: 1 });
  await viewer.reads({ "Shortest possible": "2", "Final route (D)": "2" });
  await viewer.showsCell(HOUSE, { x: 2, y: 1 }, LIGHT.path);
});
