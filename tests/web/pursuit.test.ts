import assert from "node:assert/strict";
import { test } from "node:test";
import { LIGHT } from "../../client/web/src/ui/palette";
import { eventually, Viewer } from "./viewer";

test("a game is watched, paused and stepped", async (t) => {
  const viewer = await Viewer.start(t);
  await viewer.open("#pursuit");
  await viewer.reads({ Score: /^[1-9]/, "Predicted move": /^(up|down|left|right) at \d+,\d+$/ });
  await viewer.showsColours([LIGHT.arena, LIGHT.start, LIGHT.goal, LIGHT.pill]);

  await viewer.field("Game").selectOption({ label: "Hunt in open rooms" });
  await viewer.reads({ Catches: /^\d/, Tick: /^[1-9]/ });
  await viewer.click("Pause");
  const tick = async () => Number(await viewer.fact("Tick").innerText());
  const paused = await tick();
  await viewer.click("Play one tick");
  await eventually(async () => assert((await tick()) > paused));

  await viewer.server.kill();
  await viewer.server.start();
  await viewer.click("Play");
  await viewer.says("it begins again");
});

test("the arrow keys steer the target", async (t) => {
  const viewer = await Viewer.start(t);
  await viewer.open("#pursuit");
  await viewer.field("Team").selectOption({ label: "Random" });
  await viewer.choose("Steer the target");
  await viewer.says("Press an arrow key to begin");
  await viewer.reads({ Tick: "0", Target: /^at/ });
  const column = async () => Number(/\d+/.exec(await viewer.fact("Target").innerText()));
  const first = await column();
  await viewer.page.locator("canvas:focus").waitFor();
  await viewer.press("ArrowRight");
  await eventually(async () => assert((await column()) > first));
  await viewer.press("ArrowLeft");
  await eventually(async () => assert((await column()) < first));
  await viewer.reads({ "Predicted move": / at / });
});
