import type { Profile } from "../api/types";
import type { Shape } from "../cells";
import { proxy } from "../reactive";
import { type Choices, field, select } from "../ui/controls";
import type { Trip } from "./trip";

type Labelled = [profile: Profile, label: string];

// Changes to the default profile, which any map can be asked with.
const ON_FLOORS: Labelled[] = [
  [{ moves: 4 }, "4 moves"],
  [{ moves: 8 }, "8 moves"],
  [{ moves: 8, corners: "CORNERS_ONE" }, "cutting corners"],
  [{ size: 2 }, "size 2"],
  [{ size: 3 }, "size 3"],
];
const AMONG_FLOORS: Labelled[] = [
  [{ moves: 6 }, "flying, 6 moves"],
  [{ moves: 26 }, "flying, 26 moves"],
];

/** The map's own profiles, and then variants of its default one. */
export function profileField(trip: Trip, shape: Shape): HTMLElement {
  const chosen = proxy(
    () => JSON.stringify(trip.profile()),
    (json) => trip.chosenProfile.set(JSON.parse(json)),
  );
  const choices = (): Choices<string> => {
    const named = (trip.map.info()?.profiles ?? []).map(
      ({ name = "" }): Labelled => [{ name }, name],
    );
    const all: Labelled[] = [
      [{}, "default"],
      ...named,
      ...ON_FLOORS,
      ...(shape.depth > 1 ? AMONG_FLOORS : []),
    ];
    const listed: Choices<string> = all.map(([profile, label]) => [JSON.stringify(profile), label]);
    // Any other came with a live session's trip.
    return listed.some(([json]) => json === chosen())
      ? listed
      : [...listed, [chosen(), "the session's"]];
  };
  return field("Profile", select(chosen, choices));
}
