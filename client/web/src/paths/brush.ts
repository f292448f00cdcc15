// Draws and erases walls and terrain.

import type { Change, MapJson, RectangleJson } from "../api/types";
import { type Area, areaOf, type Cell, lineTo, overlap, rectangleOf, whole } from "../cells";
import { pagesOf } from "../map/listing";
import { GROUND, OFFERED, terrainColour, terrainLabel, type Unit, unitOf } from "../map/terrain";
import { toolbar } from "../map/toolbar";
import type { Editor, Workspace } from "../map/workspace";
import { derived, proxy, type Reader, state } from "../reactive";
import { boxOf } from "../stage/marks";
import { DEPTH, type Scene } from "../stage/scene";
import type { Stage, Tool } from "../stage/stage";
import { type Choices, select } from "../ui/controls";
import { reportAs } from "../ui/notices";

const SIZES = [1, 2, 3, 5, 9, 25, 75];
const MOST_DABS_PER_EDIT = 2000;
const SHOWING_MILLIS = 200; // From an edit's reply until the ground shows it, and to spare.

type Mode = "move" | "wall" | "erase" | "paint";

interface Paint {
  terrain: number;
  label: string;
  /** Set if the map does not know it yet. */
  weight?: number;
}

interface Dab extends Area {
  edit: Editor;
  z: number;
  mode: Mode;
  paint: Paint;
}

/** Those that the map knows, after the offered ones whose weights it lacks. */
function paintsOf(map: MapJson): Paint[] {
  const unit = unitOf(map);
  const fresh = OFFERED.flatMap(({ name, weight, terrain: first }) => {
    const terrain = [0, 1, 2, 3].map((later) => first + later).find((t) => !(t in unit.weights));
    const needed = terrain !== undefined && !Object.values(unit.weights).includes(weight);
    return needed ? [{ terrain, label: `${name} ×${weight}`, weight }] : [];
  });
  const known = Object.keys(unit.weights)
    .map((terrain) => ({ terrain: Number(terrain), label: terrainLabel(Number(terrain), unit) }))
    .filter(({ label }, index, all) => index === all.findIndex((other) => other.label === label));
  return [...fresh, ...known];
}

function changesOf({ mode, paint, z, edit: _, ...cells }: Dab): Change[] {
  const area = rectangleOf(cells, z);
  if (mode === "wall") return [{ block: area }];
  const terrain = mode === "erase" ? GROUND : paint.terrain;
  return [{ open: area }, { setTerrain: { area, terrain } }];
}

/** Opening a cell leaves an obstacle that has an id, so erasing takes away any that it touches. */
async function removalsUnder(name: string, dabs: Dab[]): Promise<Change[]> {
  const touches = (dab: Dab, area: RectangleJson = {}): boolean => {
    const above = dab.z - (area.origin?.z ?? 0);
    return above >= 0 && above < (area.depth ?? 1) && overlap(dab, areaOf(area)) !== undefined;
  };
  return (await pagesOf("MapService/ListObstacles", name))
    .flatMap(({ obstacles = [] }) => obstacles)
    .filter(({ area }) => dabs.some((dab) => touches(dab, area)))
    .map(({ id }) => ({ removeObstacle: id }));
}

/** One edit is on its way at a time, and takes all of a stroke that was drawn while the last one was. */
export class Brush {
  private readonly mode = state<Mode>("move");
  private readonly size = state("1");
  private readonly terrain = state("");
  private readonly paints: Reader<Paint[]>;
  private readonly wet = state<Dab[]>([]); // Drawn, and not yet shown by the ground.
  private readonly unsent: Dab[] = [];
  private sending = false;

  constructor(private readonly workspace: Workspace) {
    this.paints = derived(() => paintsOf(workspace.map.info() ?? {}));
  }

  toolbar(): HTMLElement {
    const terrains = (): Choices<string> => this.paints().map((p) => [String(p.terrain), p.label]);
    const chosen = proxy(() => String(this.paint()?.terrain), this.terrain.set);
    const sizes: Choices<string> = SIZES.map((size) => [String(size), `${size} × ${size}`]);
    return toolbar(
      this.workspace,
      this.mode,
      [
        ["move", "Move", "move"],
        ["wall", "Wall", "wall"],
        ["paint", "Terrain", "paint"],
        ["erase", "Erase", "erase"],
      ],
      select(chosen, terrains, {
        "aria-label": "Terrain to paint",
        hidden: () => this.mode() !== "paint",
      }),
      select(this.size, sizes, {
        "aria-label": "Brush size",
        hidden: () => this.mode() === "move",
      }),
    );
  }

  tool(stage: Stage): Tool | undefined {
    const mode = this.mode();
    if (mode === "move") return undefined;
    const side = Number(this.size());
    const areaAt = ({ x, y }: Cell): Area => {
      const area = { x: x - (side >> 1), y: y - (side >> 1), width: side, height: side };
      return overlap(area, whole(stage.shape)) ?? area;
    };
    const press = (first: Cell): ((cell: Cell) => void) => {
      const [paint, edit] = [this.paint(), this.workspace.editor()];
      const dab = (cells: Cell[]): void =>
        this.add(cells.map((cell) => ({ ...areaAt(cell), z: cell.z, mode, paint, edit })));
      let last = first;
      dab([first]);
      return (cell) => {
        dab(lineTo(last, cell));
        last = cell;
      };
    };
    return { areaAt, press };
  }

  showOn(stage: Stage, unit: Reader<Unit>): void {
    stage.paint(DEPTH.detail, (scene) => {
      for (const dab of this.wet().filter(({ z }) => z === scene.floor)) {
        scene.context.fillStyle = colourOf(dab, unit(), scene);
        scene.context.fillRect(...boxOf(scene, dab));
      }
    });
  }

  private paint(): Paint {
    return (
      this.paints().find(({ terrain }) => String(terrain) === this.terrain()) ?? this.paints()[0]
    );
  }

  private add(dabs: Dab[]): void {
    if (dabs[0]?.mode === "paint") this.terrain.set(String(dabs[0].paint.terrain));
    this.wet.set([...this.wet(), ...dabs]);
    this.unsent.push(...dabs);
    if (!this.sending) void this.send();
  }

  private async send(): Promise<void> {
    this.sending = true;
    while (this.unsent.length > 0) {
      const { edit } = this.unsent[0];
      const ofStroke = this.unsent.filter((dab) => dab.edit === edit).length;
      const dabs = this.unsent.splice(0, Math.min(ofStroke, MOST_DABS_PER_EDIT));
      await edit((name) => this.editOf(name, dabs)).catch(reportAs("The edit was not made."));
      const dry = new Set(dabs);
      setTimeout(() => this.wet.set(this.wet().filter((dab) => !dry.has(dab))), SHOWING_MILLIS);
    }
    this.sending = false;
  }

  private async editOf(name: string, dabs: Dab[]): Promise<Change[]> {
    const erased = dabs.filter(({ mode }) => mode === "erase");
    const paints = new Set(dabs.filter(({ mode }) => mode === "paint").map(({ paint }) => paint));
    const terrains = [...paints].flatMap(({ terrain, weight }) =>
      weight ? [{ terrain, weight }] : [],
    );
    const mayRemove = erased.length > 0 && this.workspace.map.info()?.obstacles;
    return [
      ...(terrains.length > 0 ? [{ setProfile: { terrains } }] : []),
      ...(mayRemove ? await removalsUnder(name, erased) : []),
      ...dabs.flatMap(changesOf),
    ];
  }
}

function colourOf(
  { mode, paint: { terrain, weight } }: Dab,
  unit: Unit,
  { colours }: Scene,
): string {
  if (mode !== "paint") return mode === "wall" ? colours.obstacle : colours.ground;
  return terrainColour(
    terrain,
    { ...unit, weights: { [terrain]: weight ?? 0, ...unit.weights } },
    colours,
  );
}
