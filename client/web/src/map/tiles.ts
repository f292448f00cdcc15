import { bytesOf } from "../api/bytes";
import { call } from "../api/calls";
import { hasCode } from "../api/connection";
import { awake, pause } from "../api/remote";
import type { Subject } from "../api/types";
import { type Area, overlap, type Shape, whole } from "../cells";
import { beacon, effect, lifetime, type Reader, untracked } from "../reactive";
import { type Window, windowJson } from "../stage/picture";
import { reportAs } from "../ui/notices";

const TILE_SAMPLES = 256;
const LEAST_PIXELS_PER_SAMPLE = 0.9;
const MOST_TILES_KEPT = 192;
const MOST_CALLS = 3; // Of the browser's six connections.
const RETRY_MILLIS = 2000;
const LARGEST_UNIT = 32; // A change decides whether one fits this far above and to the left.

/** As a DrawGroundResponse. */
export interface Samples {
  window: Window;
  terrain: Uint8Array;
  covered: Uint8Array;
  open: Uint8Array;
}

interface Tile {
  window: Window;
  samples?: Samples;
  stale: boolean;
  loading: boolean;
  /** When it last was. */
  asked: number;
}

function keyOf({ x, y, floor, stride }: Window): string {
  return [x, y, floor, stride].join();
}

/**
 * A map's ground as a pyramid of tiles, of which only those in sight are fetched, and only as finely
 * as the screen can show. So a map of any size costs about the same. A stale tile is shown until
 * its successor arrives.
 */
export class Tiles {
  private readonly tiles = new Map<string, Tile>(); // The least recently wanted first.
  private readonly arrivals = beacon();
  private readonly life = lifetime();
  private wanted: Tile[] = [];
  private calls = 0;

  constructor(
    private readonly shape: Shape,
    private readonly subject: Reader<Subject | undefined>,
  ) {
    effect(() => {
      if (subject() && awake()) untracked(() => this.invalidate([whole(shape)]));
    });
  }

  invalidate(changed: Area[]): void {
    for (const tile of this.tiles.values()) {
      const { width, height } = tile.window;
      const reach = { ...tile.window, width: width + LARGEST_UNIT, height: height + LARGEST_UNIT };
      tile.stale ||= changed.some((area) => overlap(area, reach));
    }
    this.fetchSome();
  }

  /** Asks for an area, and gives each part of it with the best samples that there are so far. */
  cover(area: Area, floor: number, scale: number): { part: Window; samples?: Samples }[] {
    this.arrivals();
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(LEAST_PIXELS_PER_SAMPLE / scale)));
    const side = stride * TILE_SAMPLES;
    this.wanted = [];
    for (let y = area.y - (area.y % side); y < area.y + area.height; y += side) {
      for (let x = area.x - (area.x % side); x < area.x + area.width; x += side) {
        this.wanted.push(this.touch(this.windowAt(x, y, floor, stride)));
      }
    }
    for (const key of this.tiles.keys()) {
      if (this.tiles.size <= Math.max(MOST_TILES_KEPT, 2 * this.wanted.length)) break;
      this.tiles.delete(key);
    }
    untracked(() => this.fetchSome());
    return this.wanted.map(({ window: part }) => ({
      part,
      samples: this.finestAt(part.x, part.y, floor, stride),
    }));
  }

  finestAt(x: number, y: number, floor: number, finest = 1): Samples | undefined {
    this.arrivals();
    const longest = Math.max(this.shape.width, this.shape.height);
    for (let stride = finest; stride <= Math.max(finest, longest); stride *= 2) {
      const window = this.windowAt(x, y, floor, stride);
      if (this.tiles.get(keyOf(window))?.samples) return this.touch(window).samples;
    }
    return undefined;
  }

  private windowAt(column: number, row: number, floor: number, stride: number): Window {
    const side = stride * TILE_SAMPLES;
    const [x, y] = [column - (column % side), row - (row % side)];
    const width = Math.min(side, this.shape.width - x);
    return { x, y, width, height: Math.min(side, this.shape.height - y), floor, stride };
  }

  private touch(window: Window): Tile {
    const key = keyOf(window);
    const tile = this.tiles.get(key) ?? { window, stale: true, loading: false, asked: 0 };
    this.tiles.delete(key);
    this.tiles.set(key, tile);
    return tile;
  }

  private fetchSome(): void {
    const subject = this.subject();
    if (!subject || !awake() || this.life.aborted) return;
    const due = this.wanted.filter(({ stale, loading }) => stale && !loading);
    due.sort((a, b) => a.asked - b.asked); // So that none waits behind others that keep changing.
    for (const tile of due.slice(0, MOST_CALLS - this.calls)) void this.fetch(tile, subject);
  }

  private async fetch(tile: Tile, subject: Subject): Promise<void> {
    this.calls++;
    Object.assign(tile, { stale: false, loading: true, asked: performance.now() });
    try {
      const request = { subject, window: windowJson(tile.window) };
      const reply = await call("InspectService/DrawGround", request, this.life);
      const [terrain, covered, open] = [reply.terrain, reply.covered, reply.open].map(bytesOf);
      tile.samples = { window: tile.window, terrain, covered, open };
      this.arrivals.raise();
    } catch (error) {
      // The rest have been said elsewhere, or come of a change that is about to show.
      if (hasCode(error, "resource_exhausted", "unavailable", "permission_denied")) {
        reportAs("Part of the map is missing.")(error);
      }
      if (!tile.stale) await pause(RETRY_MILLIS, this.life);
      tile.stale = true;
    }
    tile.loading = false;
    this.calls--;
    this.fetchSome();
  }
}
