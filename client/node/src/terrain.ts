/** A map's cells, as they are sent and as they are read back. */
import type * as v1 from "./generated/index.keiro.v1";

/** One byte a cell, row after row and floor after floor. */
export interface Terrain {
  width: number;
  height: number;
  depth?: number;
  cells: Uint8Array;
}

/** Every cell of a map at one version, in the order of `Terrain.cells`. */
export interface MapCells {
  map: v1.Map;
  cells: Uint8Array;
  /** One byte a cell: 1 where an obstacle stands or an edit blocked it, and otherwise 0. */
  covered: Uint8Array;
}

/** From each floor's rows, of one character a cell. */
export function terrainFromRows(...floors: (readonly string[])[]): Terrain {
  const height = floors[0]?.length ?? 0;
  const width = floors[0]?.[0]?.length ?? 0;
  floors.forEach((rows, z) => {
    if (rows.length !== height) {
      throw new RangeError(`floor ${z} has ${rows.length} rows, but floor 0 has ${height}`);
    }
    rows.forEach((row, y) => {
      const name = z ? `row ${y} of floor ${z}` : `row ${y}`;
      if (row.length !== width) {
        throw new RangeError(`${name} has ${row.length} cells, but the first row has ${width}`);
      }
      if (Buffer.byteLength(row) !== width) {
        throw new RangeError(`${name} is not ASCII; give such terrain as bytes`);
      }
    });
  });
  return { width, height, depth: floors.length, cells: Buffer.from(floors.flat().join("")) };
}

export function joinCells(pages: readonly v1.ReadCellsResponse[]): MapCells {
  const spread = ({ cells, covered }: v1.ReadCellsResponse) =>
    cells.map((_, i) => (covered[i >> 3] >> (i & 7)) & 1);
  return {
    map: pages[0].map!,
    cells: Buffer.concat(pages.map((page) => page.cells)),
    covered: Buffer.concat(pages.map(spread)),
  };
}
