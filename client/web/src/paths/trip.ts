import { bytesOf } from "../api/bytes";
import { call } from "../api/calls";
import { remote } from "../api/remote";
import type { Algorithm, Profile, Request, Subject } from "../api/types";
import { type Cell, cellsOf, type Point, packed, type Shape, whole } from "../cells";
import type { FollowedMap } from "../map/followed-map";
import { derived, effect, type Reader, sameJson, state } from "../reactive";
import { samplesOf, windowJson, windowOver } from "../stage/picture";

// Where the ends begin, as shares of the map's sides.
const FIRST_ENDS: Point[] = [
  { x: 0.11, y: 0.3 },
  { x: 0.78, y: 0.62 },
];

/** Two cells of the largest region, so that the first thing shown is a path. */
async function suggestEnds(subject: Subject, shape: Shape, signal: AbortSignal): Promise<Cell[]> {
  const window = windowOver(whole(shape), shape, 0);
  const request = { subject, window: windowJson(window) };
  const ranks = bytesOf((await call("InspectService/DrawRegions", request, signal)).ranks);
  const columns = samplesOf(window).width;
  const cells = FIRST_ENDS.map((share) => {
    const aim = { x: Math.floor(share.x * shape.width), y: Math.floor(share.y * shape.height) };
    let best = { ...aim, z: 0, gap: Number.POSITIVE_INFINITY };
    for (let sample = ranks.indexOf(1); sample >= 0; sample = ranks.indexOf(1, sample + 1)) {
      const x = (sample % columns) * window.stride;
      const y = Math.floor(sample / columns) * window.stride;
      const gap = (x - aim.x) ** 2 + (y - aim.y) ** 2;
      if (gap < best.gap) best = { x, y, z: 0, gap };
    }
    return best;
  });
  const reply = await call("SurveyService/FindNearest", { subject, cells: packed(cells) }, signal);
  return cellsOf(reply.nearest?.xy ? reply.nearest : packed(cells));
}

/** The question that the view asks: who goes from where to where, and by which search. */
export class Trip {
  readonly start = state<Cell | undefined>(undefined, sameJson);
  readonly goal = state<Cell | undefined>(undefined, sameJson);
  readonly algorithm = state<Algorithm>("ALGORITHM_AUTO");
  /** What the user chose, whose name the map may not have. */
  readonly chosenProfile = state<Profile>({}, sameJson);
  readonly profile: Reader<Profile>;
  readonly subject: Reader<Subject | undefined>;

  constructor(
    readonly map: FollowedMap,
    shape: Shape,
  ) {
    this.profile = derived(() => {
      const { name, ...overrides } = this.chosenProfile();
      const known = map.info()?.profiles?.some((profile) => profile.name === name);
      return known ? { name, ...overrides } : overrides;
    }, sameJson);
    this.subject = derived(
      () => (map.name() === undefined ? undefined : { map: map.name(), profile: this.profile() }),
      sameJson,
    );
    const suggested = remote(
      () => (this.start() && this.goal() ? undefined : this.subject()),
      (subject, signal) => suggestEnds(subject, shape, signal),
    );
    effect(() => {
      const corner = suggested.error() ? { x: 0, y: 0, z: 0 } : undefined;
      const [start, goal] = suggested.value() ?? [corner, corner];
      this.start.set(this.start() ?? start);
      this.goal.set(this.goal() ?? goal);
    });
  }

  request(algorithm = this.algorithm()): Request<"InspectService/ExplainPath"> | undefined {
    const [subject, start, goal] = [this.subject(), this.start(), this.goal()];
    return (
      subject && start && goal && { subject, algorithm, query: { start, goals: { cells: [goal] } } }
    );
  }
}
