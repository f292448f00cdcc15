// Numbers and errors, for people to read.

import { ApiError } from "../api/connection";

export function count(value: number | string = 0): string {
  return Number(value).toLocaleString("en", { maximumFractionDigits: 2 });
}

export function plural(value: number | string | undefined, noun: string): string {
  return `${count(value)} ${noun}${Number(value) === 1 ? "" : "s"}`;
}

export function duration(seconds = 0): string {
  const [unit, size] = seconds < 1e-3 ? ["µs", 1e-6] : seconds < 1 ? ["ms", 1e-3] : ["s", 1];
  return `${(seconds / size).toFixed(seconds / size < 10 ? 1 : 0)} ${unit}`;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(share > 0 && share < 0.01 ? 2 : 0)}%`;
}

export function explanation(error: unknown): string {
  if (!(error instanceof ApiError)) return `${error instanceof Error ? error.message : error}.`;
  return error.code === "lost"
    ? "The server cannot be reached."
    : `The server refused: ${error.message}.`;
}
