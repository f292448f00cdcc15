// What each terrain is called, costs and looks like.

import type { MapJson, Profile } from "../api/types";
import { mix } from "../ui/colour";
import { count } from "../ui/format";
import type { Palette } from "../ui/palette";

export const GROUND = ".".charCodeAt(0);
export const TREES = "T".charCodeAt(0);
const WATER = "W".charCodeAt(0);

// The meanings that Moving AI's maps give these characters.
const NAMES: Record<string, string | undefined> = {
  ".": "Ground",
  G: "Ground",
  S: "Swamp",
  T: "Trees",
  W: "Water",
  "#": "Wall",
  "@": "Wall",
  O: "Wall",
};

/** The viewer's own, for painting on a map that has no weights yet. */
export const OFFERED = [
  { name: "Mud", terrain: "m".charCodeAt(0), weight: 4 },
  { name: "Road", terrain: "r".charCodeAt(0), weight: 0.5 },
];

/** How a unit moves, with nothing left to inherit. */
export interface Unit {
  size: number;
  flies: boolean;
  /** By terrain. 0 for one that it cannot enter. */
  weights: Record<number, number>;
}

export function unitOf(map: MapJson, profile: Profile = {}): Unit {
  const chain = [map.profile, map.profiles?.find(({ name }) => name === profile.name), profile];
  const rules = chain.flatMap((link) => link?.terrains ?? []);
  const moves = chain.findLast((link) => link?.moves)?.moves;
  return {
    size: chain.findLast((link) => link?.size)?.size ?? 1,
    flies: moves === 6 || moves === 26,
    weights: Object.fromEntries(rules.map(({ terrain = 0, weight = 0 }) => [terrain, weight])),
  };
}

export function terrainName(terrain: number): string {
  const character = String.fromCharCode(terrain);
  const known = NAMES[character];
  return known ?? (/[!-~]/.test(character) ? `Terrain ${character}` : `Terrain ${terrain}`);
}

/** With its weight, unless that goes without saying. */
export function terrainLabel(terrain: number, { weights }: Unit): string {
  const weight = weights[terrain];
  const offered = OFFERED.find((own) => own.terrain === terrain && own.weight === weight);
  const name = offered?.name ?? terrainName(terrain);
  return weight && weight !== 1 ? `${name} ×${count(weight)}` : name;
}

/** Blocked terrain stands out from the ground, and open terrain does so by its weight. */
export function terrainColour(terrain: number, { weights }: Unit, colours: Palette): string {
  const weight = weights[terrain];
  const own = terrain === TREES ? colours.trees : terrain === WATER ? colours.water : undefined;
  if (!weight) return own ?? colours.wall;
  if (own) return mix(colours.ground, own, 0.4);
  if (weight < 1) return colours.fast;
  if (weight > 1) return mix(colours.rough, colours.heavy, 1 - 1 / Math.sqrt(weight));
  return terrainName(terrain) === "Ground" ? colours.ground : colours.rough;
}
