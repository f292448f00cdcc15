// A place in a walk that can be moved or played, and what the explorer had done by then.

import { type Cell, clamp, whole } from "../cells";
import { derived, effect, frameEffect, proxy, type Reader, state } from "../reactive";
import { type Picture, pictureOf } from "../stage/picture";
import { along, pixel, pixelsByByte } from "../ui/colour";
import { palette } from "../ui/theme";
import type { Trip, Walk } from "./walk";

export const MOST_VISITS_TOLD = 16;
const STEPS_IN_TRAIL = 24;
const MOST_STEPS_IN_ROUTE = 20_000;

/** A walk at one place. It lasts until the replay moves. */
export class Moment {
  readonly trip: Trip;
  private readonly pictures = new Map<number, Picture>();

  constructor(
    readonly walk: Walk,
    readonly place: number,
    private readonly visits: Uint32Array,
    private readonly pixels: { wall: number; byVisits: Uint32Array },
  ) {
    this.trip = walk.trips.find(({ last }) => place <= last) ?? { first: 0, last: 0 };
  }

  explorer(): Cell {
    return this.walk.lattice.cellAt(this.walk.places[this.place]);
  }

  /** The last few steps, or on the last trip, which is the route that it settled on, all of them. */
  trail(): Cell[] {
    const { places, lattice, trips, outcome } = this.walk;
    const settled =
      this.trip === trips.at(-1) && outcome.exploration?.status === "EXPLORATION_STATUS_CONVERGED";
    const first = Math.max(
      this.trip.first,
      this.place - (settled ? MOST_STEPS_IN_ROUTE : STEPS_IN_TRAIL),
    );
    return Array.from(places.subarray(first, this.place + 1), (index) => lattice.cellAt(index));
  }

  visitsAt(cell: Cell): number {
    return this.visits[this.walk.lattice.indexOf(cell)];
  }

  pictureOf(floor: number): Picture {
    const { shape, open } = this.walk.lattice;
    const first = floor * shape.width * shape.height;
    const { wall, byVisits } = this.pixels;
    const picture =
      this.pictures.get(floor) ??
      pictureOf({ ...whole(shape), floor, stride: 1 }, (cell) =>
        open[first + cell] ? byVisits[Math.min(this.visits[first + cell], MOST_VISITS_TOLD)] : wall,
      );
    this.pictures.set(floor, picture);
    return picture;
  }
}

/** Counts the visits to each room, and the passes through each door, by the steps between. */
class Tally {
  readonly visits: Uint32Array;
  private counted = -1;
  private readonly firsts: Set<number>;

  constructor(private readonly walk: Walk) {
    this.visits = new Uint32Array(walk.lattice.open.length);
    this.firsts = new Set(walk.trips.map(({ first }) => first));
  }

  moveTo(place: number): void {
    while (this.counted < place) this.count(++this.counted, 1);
    while (this.counted > place) this.count(this.counted--, -1);
  }

  private count(place: number, by: number): void {
    const { places, stride } = this.walk;
    this.visits[places[place]] += by;
    if (stride === 2 && !this.firsts.has(place))
      this.visits[(places[place] + places[place - 1]) / 2] += by;
  }
}

export class Replay {
  /** Until it is moved it is at the end, where it then stays as the walk changes. */
  private readonly wanted = state(Number.POSITIVE_INFINITY);
  readonly playing = state(false);
  readonly stepsPerSecond = state("30");
  readonly last: Reader<number>;
  readonly place = proxy(
    () => Math.min(Math.floor(this.wanted()), this.last()),
    (place) => this.wanted.set(place >= this.last() ? Infinity : Math.max(0, place)),
  );
  readonly moment: Reader<Moment | undefined>;

  constructor(walk: Reader<Walk | undefined>) {
    this.last = () => Math.max(0, (walk()?.places.length ?? 0) - 1);
    const place = derived(this.place);
    const tally = derived(() => {
      const now = walk();
      return now && new Tally(now);
    });
    const pixels = derived(() => {
      const { hedge, corridor, ramp } = palette();
      const heat = (visits: number): string =>
        along(ramp, Math.log(visits) / Math.log(MOST_VISITS_TOLD));
      return {
        wall: pixel(hedge),
        byVisits: pixelsByByte((visits) => pixel(visits ? heat(visits) : corridor)),
      };
    });
    this.moment = derived(() => {
      const [now, counts] = [walk(), tally()];
      counts?.moveTo(place());
      return now && counts && new Moment(now, place(), counts.visits, pixels());
    });
    effect(() => this.playing() && this.keepMoving());
  }

  /** From the beginning, if it is at the end. */
  play(): void {
    if (this.place() === this.last()) this.place.set(0);
    this.playing.set(true);
  }

  private keepMoving(): void {
    let before = performance.now();
    frameEffect(() => {
      const now = performance.now();
      const seconds = clamp(now - before, 1, 250) / 1000;
      before = now;
      const next = this.wanted() + seconds * Number(this.stepsPerSecond());
      if (next >= this.last()) this.playing.set(false);
      this.place.set(next);
    });
  }
}
