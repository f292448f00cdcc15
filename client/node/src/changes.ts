/** The changes that make up an edit, for `Client.editMap` and `Tick.edit`. */
import * as v1 from "./generated/index.keiro.v1";
import { type Area, type Cell, type Goal, toGoals, toRectangle } from "./places";
import type { Init } from "./requests";

function byteOf(terrain: string): number {
  if (terrain.length !== 1) throw new RangeError(`a terrain is one character, not "${terrain}"`);
  return terrain.charCodeAt(0);
}

/** Puts a one-cell obstacle, which needs no id, on each cell. */
export function block(area: Area): v1.Change {
  return { block: toRectangle(area) };
}

/** Undoes `block`, and turns blocked terrain into `.`. Obstacles with ids stay. */
export function open(area: Area): v1.Change {
  return { open: toRectangle(area) };
}

/** Repaints the terrain, beneath any obstacles, with a character that the map's profile knows. */
export function setTerrain(area: Area, terrain: string): v1.Change {
  return { setTerrain: { area: toRectangle(area), terrain: byteOf(terrain) } };
}

/** Adds an obstacle, or moves the one that has this id. */
export function putObstacle(id: string, area: Area): v1.Change {
  return { putObstacle: { id, area: toRectangle(area) } };
}

export function removeObstacle(id: string): v1.Change {
  return { removeObstacle: id };
}

/** Adds a way between two cells, for the named profiles or for all, or replaces this id's. */
export function putLink(
  id: string,
  from: Cell,
  to: Cell,
  cost: number,
  options: { bothWays?: boolean; profiles?: string[] } = {},
): v1.Change {
  return { putLink: v1.Link.create({ id, from, to, cost, ...options }) };
}

export function removeLink(id: string): v1.Change {
  return { removeLink: id };
}

/** Changes the profile of that name in whatever `profile` sets, and adds it if it is new. */
export function setProfile(profile: Init<v1.Profile>): v1.Change {
  return { setProfile: v1.Profile.create(profile) };
}

export function setWeight(terrain: string, weight: number, profile = ""): v1.Change {
  return setProfile({ name: profile, terrains: [{ terrain: byteOf(terrain), weight }] });
}

export function removeProfile(name: string): v1.Change {
  return { removeProfile: name };
}

/** A trip that an edit must not cut off. */
export function connect(start: Cell, goal: Goal, profile?: Init<v1.Profile>): v1.Connection {
  return v1.Connection.create({ start, goals: toGoals(goal), profile });
}
