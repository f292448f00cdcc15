// The maps that the viewer makes for itself. Each is an ephemeral fork with a lease, so it goes when
// it is dropped, or the page closes, or failing that when its lease runs out.

import { call, tell } from "../api/calls";

const PREFIX = "viewer-scratch-";
const LEASE_SECONDS = 600;
const RENEWAL_MILLIS = 60_000;

const held = new Set<string>();

setInterval(() => {
  for (const name of held) tell("MapService/RenewLease", { name });
}, RENEWAL_MILLIS);
window.addEventListener("pagehide", () => held.forEach(dropScratch));

export function isScratch(name: string): boolean {
  return name.startsWith(PREFIX);
}

export function scratchName(): string {
  return PREFIX + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Returns the fork's name. */
export async function forkScratch(name: string): Promise<string> {
  const newName = scratchName();
  await call("MapService/ForkMap", { name, newName, ephemeral: true, leaseSeconds: LEASE_SECONDS });
  held.add(newName);
  return newName;
}

export function dropScratch(name: string | undefined): void {
  if (name !== undefined && held.delete(name)) tell("MapService/DeleteMap", { name });
}
