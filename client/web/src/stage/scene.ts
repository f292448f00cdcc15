import type { Area, Point } from "../cells";
import type { Palette } from "../ui/palette";

/** What a layer draws with. Its context counts in pixels, from the corner of one pane. */
export interface Scene {
  context: CanvasRenderingContext2D;
  colours: Palette;
  /** Pixels for each cell. */
  scale: number;
  floor: number;
  pane: number;
  /** The cells that can be seen. */
  visible: Area;
  /** The pixel that lies `inset` cells right of and below a cell's corner: by default its centre. */
  at(cell: Point, inset?: number): Point;
}

export type Layer = (scene: Scene) => void;

/** The order in which layers are drawn. */
export const DEPTH = {
  ground: 0,
  overlay: 1,
  detail: 2,
  path: 3,
  pathMarks: 4,
  marks: 5,
  cursor: 6,
};
