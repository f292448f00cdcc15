// Arithmetic on colours that are written "#rrggbb".

export function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

export function mix(from: string, to: string, share: number): string {
  const ends = channels(to);
  const mixed = channels(from).map((begin, i) => Math.round(begin + (ends[i] - begin) * share));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** The colour at a place from 0 to 1 along evenly spaced ones. */
export function along(ramp: string[], share: number): string {
  const place = Math.max(0, Math.min(1, share)) * (ramp.length - 1);
  const stop = Math.min(Math.floor(place), ramp.length - 2);
  return mix(ramp[stop], ramp[stop + 1], place - stop);
}

/** As a word of an ImageData. */
export function pixel(colour: string, opacity = 1): number {
  const [red, green, blue] = channels(colour);
  return ((Math.round(255 * opacity) << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}

/** A pixel for each value of a byte. */
export function pixelsByByte(pixelOf: (byte: number) => number): Uint32Array {
  return Uint32Array.from({ length: 256 }, (_, byte) => pixelOf(byte));
}
