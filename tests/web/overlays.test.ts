import assert from "node:assert/strict";
import { test } from "node:test";
import { mix } from "../../client/web/src/ui/colour";
import { LIGHT } from "../../client/web/src/ui/palette";
import { block, openRoom, ROOM } from "./room";
import { eventually } from "./viewer";

const OFF_THE_PATH = 0.35; // From a cell's centre.

test("a session's set shrinks as walls land, with no new search", async (t) => {
  const viewer = await openRoom(t);
  await viewer.choose("Shortest paths");
  await viewer.reads({ "Shortest paths": "3", "Cells on any": "29", "Choke points": "0" });
  await viewer.showsCell(ROOM, { x: 3, y: 1 }, LIGHT.set, OFF_THE_PATH);
  await block(viewer, 3, 3);
  await viewer.reads({ "Shortest paths": "2" });
  await viewer.showsCell(ROOM, { x: 3, y: 1 }, LIGHT.lost, OFF_THE_PATH);
  await viewer.showsCell(ROOM, { x: 3, y: 3 }, LIGHT.obstacle);
  await block(viewer, 4, 6);
  await viewer.reads({ "Shortest paths": "1", "Choke points": "11", "Searches so far": "1" });
  await viewer.showsCell(ROOM, { x: 6, y: 2 }, LIGHT.ink);
});

test("each algorithm's expanded cells lie side by side", async (t) => {
  const viewer = await openRoom(t);
  await viewer.choose("Expanded cells");
  const captions = viewer.page.locator("figcaption");
  const query = { start: {}, goals: { cells: [{ x: 6, y: 6 }] } };
  const told = async (algorithm: "ALGORITHM_ASTAR" | "ALGORITHM_JPS") =>
    (
      await viewer.server.call("InspectService/ExplainPath", {
        subject: { map: "room" },
        query,
        algorithm,
      })
    ).expanded;
  const [steps, jumps] = [await told("ALGORITHM_ASTAR"), await told("ALGORITHM_JPS")];
  await eventually(async () => {
    const texts = await captions.allTextContents();
    assert.equal(texts.length, 4);
    assert.match(texts[0], new RegExp(`^A\\*${steps} cells`));
    assert.match(texts[1], new RegExp(`^Jump search${jumps} cells`));
  });
  await viewer.page.getByRole("checkbox", { name: "Fastest" }).check();
  await viewer.says(/^0 cells · .* by (direct|hub labels)$/);
  await viewer.choose("None");
  assert.equal(await captions.count(), 0);
});

test("cost maps, regions and the flow field are drawn from the server's own", async (t) => {
  const viewer = await openRoom(t);
  const over = (colour: string): string => mix(LIGHT.ground, colour, 0.9);
  await viewer.choose("Cost maps");
  await viewer.says("Cost 0 to 12");
  await viewer.showsCell(ROOM, { x: 0, y: 6 }, over(LIGHT.ramp[0]), OFF_THE_PATH);
  await viewer.field("Cost map").selectOption({ label: "2: from the top right corner" });
  await viewer.showsCell(ROOM, { x: 6, y: 0 }, over(LIGHT.ramp[0]), OFF_THE_PATH);

  await viewer.choose("Regions");
  await viewer.reads({ Regions: "1" });
  await block(viewer, 3, 1);
  await block(viewer, 3, 5);
  await viewer.reads({ Regions: "2", "The goal's": "no. 1, 24 cells" });
  await viewer.showsCell(ROOM, { x: 3, y: 3 }, over(LIGHT.categories[1]));

  await viewer.type("Start", "6,5");
  await viewer.choose("Flow field");
  await viewer.says("One search gives every cell its next step");
  await viewer.showsCell(ROOM, { x: 3, y: 3 }, LIGHT.ground);
  await eventually(async () => {
    const { x, y } = await viewer.pixelOf(ROOM, { x: 0, y: 3 });
    const clip = { x: x - 3, y: y - 3, width: 6, height: 6 };
    const blank = { ...clip, x: (await viewer.pixelOf(ROOM, { x: 3, y: 3 })).x - 3 };
    assert.notDeepEqual(
      await viewer.page.screenshot({ clip }),
      await viewer.page.screenshot({ clip: blank }),
    );
  });
});

test("other clients' sessions move on the map, and a click takes over a unit's trip", async (t) => {
  const viewer = await openRoom(t);
  const { server } = viewer;
  await viewer.choose("Live sessions");
  await viewer.reads({ "Open sessions": "0" });
  const { group } = await server.call("SessionService/OpenGroup", {
    map: "room",
    profile: { moves: 8, corners: "CORNERS_ONE" },
  });
  await server.call("SessionService/Tick", {
    group,
    opens: [{ id: "7", start: { x: 3, y: 4 }, goal: { x: 5, y: 0 } }],
  });
  await viewer.reads({ "Open sessions": "1" });
  await server.call("SessionService/Tick", {
    group,
    starts: { ids: ["7"], cells: { xy: [3, 2] } },
  });
  await viewer.showsCell(ROOM, { x: 3, y: 2 }, LIGHT.start, 0.08);
  await viewer.drag(ROOM, { x: 3, y: 2 });
  await viewer.reads({ Cost: "3.41" });
});
