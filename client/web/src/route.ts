// The view and the map that are open. They live in the address, as "#paths/MAP", so that a link and
// the Back button work. The part after "#" is never sent to a server.

import { derived, proxy, state } from "./reactive";

const hash = state(location.hash);
window.addEventListener("hashchange", () => hash.set(location.hash));

export const viewName = derived(() => hash().slice(1).split("/")[0] || "paths");

export function addressOf(view: string, map = ""): string {
  return map ? `#${view}/${encodeURIComponent(map)}` : `#${view}`;
}

function mapInAddress(): string {
  const escaped = hash().split("/").slice(1).join("/");
  try {
    return decodeURIComponent(escaped);
  } catch {
    return escaped; // Typed by hand, with a bare "%".
  }
}

/** Empty if the address names none. */
export const mapName = proxy(derived(mapInAddress), (name) =>
  location.assign(addressOf(viewName(), name)),
);
