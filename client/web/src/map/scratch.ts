// The maps that the viewer makes for itself. Each is ephemeral and has a lease, so it goes when
// it is dropped, or the page closes, or failing that when its lease runs out.

import { call, tell } from "../api/calls";
import type { MazeRecipe } from "../api/types";

const PREFIX = "viewer-scratch-";
const TERMS = { ephemeral: true, leaseSeconds: 600 };
const RENEWAL_MILLIS = 60_000;

const held = new Set<string>();

setInterval(() => {
  for (const name of held) tell("MapService/RenewLease", { name });
}, RENEWAL_MILLIS);
window.addEventListener("pagehide", () => held.forEach(dropScratch));

/** Whether this page or another made it. */
export function isScratch(name: string): boolean {
  return name.startsWith(PREFIX);
}

export function isOwnScratch(name: string): boolean {
  return held.has(name);
}

async function makeScratch(make: (name: string) => Promise<unknown>): Promise<string> {
  const name = PREFIX + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  await make(name);
  held.add(name);
  return name;
}

/** Returns the fork's name. */
export function forkScratch(name: string): Promise<string> {
  return makeScratch((newName) => call("MapService/ForkMap", { name, newName, ...TERMS }));
}

/** Returns the maze's name. */
export function generateScratch(recipe: MazeRecipe): Promise<string> {
  return makeScratch((name) => call("MazeService/GenerateMaze", { name, recipe, ...TERMS }));
}

export function dropScratch(name: string | undefined): void {
  if (name !== undefined && held.delete(name)) tell("MapService/DeleteMap", { name });
}
