import { call } from "../api/calls";
import { type Remote, remote, ticker } from "../api/remote";
import type { MapJson } from "../api/types";
import { beacon, lifetime, state } from "../reactive";
import { isScratch } from "./scratch";

const MOST_LISTED = 2048;
const EMPTY_POLL_MILLIS = 1000;

async function listMaps(signal: AbortSignal): Promise<MapJson[]> {
  const maps: MapJson[] = [];
  let pageToken: string | undefined;
  do {
    const page = await call("MapService/ListMaps", { pageToken }, signal);
    maps.push(...(page.maps ?? []));
    pageToken = page.nextPageToken;
  } while (pageToken && maps.length < MOST_LISTED);
  return maps.filter(({ name = "" }) => !isScratch(name));
}

export interface Catalog extends Remote<MapJson[]> {
  refresh(): void;
}

/** The server's maps. It looks again when the window gets the focus, and while there are none. */
export function watchCatalog(): Catalog {
  const asked = beacon();
  const ticks = ticker(EMPTY_POLL_MILLIS);
  const empty = state(true);
  window.addEventListener("focus", asked.raise, { signal: lifetime() });
  const list = async (_: true, signal: AbortSignal): Promise<MapJson[]> => {
    const maps = await listMaps(signal);
    empty.set(maps.length === 0);
    return maps;
  };
  const news = (): unknown => [asked(), empty() && ticks()];
  return { ...remote(() => true as const, list, news), refresh: asked.raise };
}
