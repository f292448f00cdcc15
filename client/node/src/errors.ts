import type { status } from "@grpc/grpc-js";

import type { Cell } from "./places";

/** The error of a call that failed as a whole. "No path" is not one: see a path's status. */
export class KeiroError extends Error {
  override readonly name = "KeiroError";
  /** The first cell of a terrain that the profile does not know. */
  readonly cell?: Cell;
  /** The index of the trip that a refused edit would have cut off. */
  readonly cutOff?: number;
  /** Why a group is gone: "closed", "expired", "map-deleted", "profile-gone" or "lost". */
  readonly groupEnd?: string;
  /** Whether the server shed the call, which did nothing and may be sent again. */
  readonly overloaded: boolean;

  constructor(
    /** The name of the gRPC status, such as "NOT_FOUND". */
    readonly code: keyof typeof status,
    /** The message, less the code. */
    readonly details: string,
    trailers: Record<string, unknown> = {},
  ) {
    super(`${code}: ${details}`);
    this.overloaded = "keiro-retry" in trailers;
    const { "keiro-cell": cell, "keiro-cut-off": cutOff, "keiro-group": groupEnd } = trailers;
    if (cell) {
      const [x, y, z = 0] = String(cell).split(",").map(Number);
      this.cell = { x, y, z };
    }
    if (cutOff) this.cutOff = Number(cutOff);
    if (groupEnd) this.groupEnd = String(groupEnd);
  }
}
