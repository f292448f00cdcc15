// Prints the seconds that the Node client takes over a scenario, as `keiro scen` asks it.
//
//   batch-rate.mjs MAP SCENARIO
import { readFileSync } from "node:fs";

import { Client, waypoints } from "keiro-client";

const BATCH = 1024;
const IN_FLIGHT = 2;

const [name, scenario] = process.argv.slice(2);
const lines = readFileSync(scenario, "utf8").trim().split("\n").slice(1);
const queries = lines.map((line) => {
  const [x, y, u, v] = line.split(/\s+/).slice(4, 8).map(Number);
  return { start: { x, y }, goal: { x: u, y: v } };
});

const client = new Client(process.env.KEIRO_SERVER);
await client.getMap(name); // Connects.

let sent = 0;
async function sendBatches(): Promise<void> {
  while (sent < queries.length) {
    const batch = queries.slice(sent, (sent += BATCH));
    const { paths } = await client.findPaths(name, batch);
    batch.forEach(({ goal }, i) => {
      const end = waypoints(paths[i]).at(-1);
      if (end?.x !== goal.x || end.y !== goal.y) throw new Error("a path does not end at its goal");
    });
  }
}

const began = performance.now();
await Promise.all(Array.from({ length: IN_FLIGHT }, sendBatches));
console.log((performance.now() - began) / 1000);
client.close();
