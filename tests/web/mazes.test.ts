import assert from "node:assert/strict";
import { test } from "node:test";
import type { MazeRecipe } from "../../client/web/src/api/types";
import { mix } from "../../client/web/src/ui/colour";
import { LIGHT } from "../../client/web/src/ui/palette";
import { ROOM } from "./room";
import { eventually, Viewer } from "./viewer";

async function readsFeaturesOf(viewer: Viewer, recipe: MazeRecipe): Promise<void> {
  const { features: [own] = [] } = await viewer.server.call("MazeService/SampleMazes", { recipe });
  const text = (value = 0): string => value.toLocaleString("en");
  await viewer.reads({
    Length: text(own.solutionLength),
    Turns: text(own.solutionTurns),
    "Perimeter sum": text(own.perimeterSum),
    "Dead end": text(own.deadEnd),
  });
}

test("a maze is generated, coloured, measured, and picked from the plot", async (t) => {
  const viewer = await Viewer.start(t);
  await viewer.open("#mazes");
  await viewer.field("Generator").selectOption({ label: "Prim" });
  await viewer.type("Size", "21");
  const recipe = (seed: string): MazeRecipe => ({ generator: "GENERATOR_PRIM", width: 21, seed });
  await readsFeaturesOf(viewer, recipe("1"));
  await viewer.showsColours([LIGHT.solution, ...LIGHT.left, ...LIGHT.right]);
  await viewer.choose("Outline");
  await viewer.showsColours(
    [LIGHT.left, LIGHT.right].map((side) => mix(side[1], LIGHT.hedge, 0.6)),
  );

  // The last of its dots lies on top of any other.
  const { features: [last] = [] } = await viewer.server.call("MazeService/SampleMazes", {
    recipe: recipe("300"),
  });
  const name = `Seed 300 Solution turns ${last.solutionTurns} Perimeter sum ${last.perimeterSum}`;
  await viewer.page.getByRole("option", { name }).click();
  await readsFeaturesOf(viewer, recipe("300"));
  await viewer.press("ArrowLeft");
  const seed = await viewer.field("Seed").inputValue();
  assert.notEqual(seed, "300");
  await readsFeaturesOf(viewer, recipe(seed));

  await viewer.click("Keep as a map");
  await viewer.says(`“prim-21-${seed}”`);
  await viewer.page.getByRole("link", { name: "Paths" }).click();
  await eventually(async () =>
    assert.deepEqual(await viewer.server.mapNames(), [`prim-21-${seed}`]),
  );
});

test("a loaded map that is no perfect maze shows its loop", async (t) => {
  const viewer = await Viewer.start(t);
  await viewer.server.call("MapService/CreateMap", ROOM);
  await viewer.open("#mazes/room");
  await viewer.says(/not a perfect maze: it has a loop of \d+ cells/);
  await viewer.reads({ "T junction": "2", Length: "–" });
  await viewer.showsColours([LIGHT.path]);
});
