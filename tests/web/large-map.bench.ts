// How long the viewer takes to show a map of 5001 x 5001, and how smoothly it then moves.

import { test } from "node:test";
import type { Generator } from "../../client/web/src/api/types";
import { Viewer } from "./viewer";

const LOADS = 5;
const FRAMES = 180;

function percentile(values: number[], share: number): string {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)].toFixed(0);
}

/** The milliseconds between frames, with one turn of the wheel or move of the mouse in each. */
function frameTimes({ canvas }: Viewer, gesture: "zoom" | "pan"): Promise<number[]> {
  return canvas.evaluate(
    async (element, [zooms, frames]) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const times: number[] = [];
      for (let frame = 0, last = performance.now(); frame < frames; frame++) {
        const sway = zooms ? 0 : 0.3 * Math.sin(frame / 15);
        const at = { clientX: x + width * (0.5 + sway), clientY: y + height * (0.5 + sway) };
        element.dispatchEvent(
          zooms
            ? new WheelEvent("wheel", { ...at, deltaY: frame < frames / 2 ? -18 : 18 })
            : new PointerEvent("pointermove", { ...at, pointerId: 1 }),
        );
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - last);
        last = performance.now();
      }
      return times;
    },
    [gesture === "zoom", FRAMES] as const,
  );
}

for (const generator of ["GENERATOR_KRUSKAL", "GENERATOR_GROWING_TREE"] satisfies Generator[]) {
  test(generator, async (t) => {
    const viewer = await Viewer.start(t);
    const { page, server } = viewer;
    await server.call("MazeService/GenerateMaze", {
      name: "maze",
      recipe: { generator, width: 4999 },
    });
    await server.call("MapService/WaitForIndexes", { name: "maze" });

    const [grounds, paths]: number[][] = [[], []];
    let bytes = 0;
    for (let load = 0; load < LOADS; load++) {
      await page.goto("about:blank");
      await viewer.open();
      await viewer.reads({ Cost: /\d/ });
      await page.waitForTimeout(500);
      const replies = await page.evaluate(() =>
        performance
          .getEntriesByType("resource")
          .map((entry) => entry.toJSON() as PerformanceResourceTiming),
      );
      const of = (method: string) => replies.filter(({ name }) => name.endsWith(method));
      grounds.push(Math.max(...of("DrawGround").map(({ responseEnd }) => responseEnd)));
      paths.push(of("ExplainPath")[0].responseEnd);
      bytes = of("DrawGround").reduce((sum, { transferSize }) => sum + transferSize, 0);
    }
    t.diagnostic(`ground: ${percentile(grounds, 0.5)} ms, ${bytes} bytes`);
    t.diagnostic(
      `path of cost ${await viewer.fact("Cost").innerText()}: ${percentile(paths, 0.5)} ms`,
    );

    const report = (gesture: string, times: number[]): void =>
      t.diagnostic(
        `${gesture}: ${percentile(times, 0.5)} ms a frame, ${percentile(times, 0.95)} at the 95th percentile`,
      );
    report("zoom", await frameTimes(viewer, "zoom"));
    await viewer.canvas.hover();
    await page.mouse.wheel(0, -700);
    await page.mouse.down();
    report("pan", await frameTimes(viewer, "pan"));
  });
}
