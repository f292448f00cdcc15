import type { Unit } from "../map/terrain";
import type { Workspace } from "../map/workspace";
import type { Reader } from "../reactive";
import type { Stage } from "../stage/stage";
import type { Content } from "../ui/dom";
import type { Trip } from "./trip";

/** What the parts of the Paths view share. */
export interface Bench {
  stage: Stage;
  workspace: Workspace;
  trip: Trip;
  unit: Reader<Unit>;
}

/** Adds its layers to the stage for as long as the running effect lasts, and returns its panel. */
export type Overlay = (bench: Bench) => Content;
