import type * as v1 from "./generated/index.keiro.v1";
import type { Cell } from "./places";

const NO_WAY = 255;

/**
 * For every cell, the first move of a shortest path to the cheapest goal, on one version of a map.
 * A crowd of any size steers by it with no further call.
 */
export class FlowField {
  readonly version: number;
  private readonly area?: v1.Rectangle;
  private readonly steps: Uint8Array;
  private readonly costs: number[];
  private readonly leaps = new Map<number | undefined, v1.Leap>();

  constructor(pages: readonly v1.FindFlowFieldResponse[]) {
    ({ version: this.version, area: this.area } = pages[0]);
    this.steps = Buffer.concat(pages.map((page) => page.steps));
    this.costs = new Array<number>().concat(...pages.map((page) => page.costs));
    for (const leap of pages.flatMap((page) => page.leaps)) {
      this.leaps.set(this.find(leap.from!), leap);
    }
  }

  /** Where a unit on `cell` goes: `cell` itself at a goal, and nowhere if it can reach none. */
  next(cell: Cell): v1.Cell | undefined {
    const place = this.find(cell);
    if (place === undefined) return undefined;
    const leap = this.leaps.get(place);
    if (leap) return { ...leap.to! };
    const offset = (stride: number) => (Math.floor(this.steps[place] / stride) % 3) - 1;
    return { x: cell.x + offset(1), y: cell.y + offset(3), z: (cell.z ?? 0) + offset(9) };
  }

  /** The id of the link that this move takes. Empty if it takes none. */
  link(cell: Cell): string {
    return this.leaps.get(this.find(cell))?.link ?? "";
  }

  /** What the rest of the way costs. Nothing if there is none, or if costs were not asked for. */
  cost(cell: Cell): number | undefined {
    const place = this.find(cell);
    return place === undefined ? undefined : this.costs[place];
  }

  private find(cell: Cell): number | undefined {
    const { origin, width = 1, height = 1, depth = 1 } = this.area ?? {};
    if (!origin) return undefined;
    const [x, y, z] = [cell.x - origin.x, cell.y - origin.y, (cell.z ?? 0) - origin.z];
    if (x < 0 || x >= width || y < 0 || y >= height || z < 0 || z >= depth) return undefined;
    const place = (z * height + y) * width + x;
    return (this.steps[place] ?? NO_WAY) === NO_WAY ? undefined : place;
  }
}
