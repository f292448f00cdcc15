import { bytesOf, hasBit } from "../api/bytes";
import { call } from "../api/calls";
import { type Cell, type Shape, shapeOf } from "../cells";
import { unitOf } from "../map/terrain";
import { count } from "../ui/format";

const MOST_CELLS = 1 << 22;

/** Which cells of one version of a map are open, on every floor. */
export class Lattice {
  private constructor(
    readonly shape: Shape,
    readonly version: string | undefined,
    readonly open: Uint8Array,
  ) {}

  static async read(name: string, signal: AbortSignal): Promise<Lattice> {
    let page = await call("MapService/ReadCells", { name }, signal);
    const { map = {} } = page;
    const shape = shapeOf(map);
    const cells = shape.width * shape.height * shape.depth;
    if (cells > MOST_CELLS) {
      throw new Error(
        `The map has ${count(cells)} cells, and a replay can show ${count(MOST_CELLS)}`,
      );
    }
    const { weights } = unitOf(map);
    const open = new Uint8Array(cells);
    for (let firstRow = 0; ; ) {
      const covered = bytesOf(page.covered);
      const isOpen = (terrain: number, i: number): number =>
        Number(weights[terrain] > 0 && !hasBit(covered, i));
      open.set(bytesOf(page.cells).map(isOpen), firstRow * shape.width);
      if (!page.nextRow) return new Lattice(shape, map.version, open);
      firstRow = page.nextRow;
      page = await call("MapService/ReadCells", { name, version: map.version, firstRow }, signal);
    }
  }

  indexOf({ x, y, z }: Cell): number {
    return (z * this.shape.height + y) * this.shape.width + x;
  }

  cellAt(index: number): Cell {
    const { width, height } = this.shape;
    const row = Math.floor(index / width);
    return { x: index % width, y: row % height, z: Math.floor(row / height) };
  }

  isOpen(cell: Cell): boolean {
    return this.open[this.indexOf(cell)] === 1;
  }
}
