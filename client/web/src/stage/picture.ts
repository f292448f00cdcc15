// Images of part of a floor, with one pixel for each square of cells.

import type { Request } from "../api/types";
import { type Area, overlap, rectangleOf, type Size, whole } from "../cells";
import { type Reader, settled } from "../reactive";
import { boxOf } from "./marks";
import type { Scene } from "./scene";
import type { Stage } from "./stage";
import { contextOf } from "./surface";

const MOST_SAMPLES = 1 << 19; // The server's limit.
const SAMPLES_SNAPPED = 32; // So that a small pan asks for nothing new.
const SETTLING_MILLIS = 120;

/** As InspectService's Window. */
export interface Window extends Area {
  floor: number;
  stride: number;
}

export interface Picture {
  window: Window;
  image: HTMLCanvasElement;
}

export function windowJson(window: Window): Request<"InspectService/DrawGround">["window"] {
  return { area: rectangleOf(window, window.floor), stride: window.stride };
}

export function samplesOf({ width, height, stride }: Window): Size {
  return { width: Math.ceil(width / stride), height: Math.ceil(height / stride) };
}

export function sampleAt(window: Window, x: number, y: number): number {
  const row = Math.floor((y - window.y) / window.stride);
  return row * samplesOf(window).width + Math.floor((x - window.x) / window.stride);
}

/** The finest window that holds an area and that the server will picture. */
export function windowOver(area: Area, map: Size, floor: number): Window {
  for (let stride = 1; ; stride *= 2) {
    const snap = stride * SAMPLES_SNAPPED;
    const [x, y] = [area.x - (area.x % snap), area.y - (area.y % snap)];
    const width = Math.ceil((area.x + area.width - x) / snap) * snap;
    const height = Math.ceil((area.y + area.height - y) / snap) * snap;
    for (const part of [whole(map), overlap({ x, y, width, height }, whole(map)) ?? area]) {
      const window = { ...part, floor, stride };
      if (samplesOf(window).width * samplesOf(window).height <= MOST_SAMPLES) return window;
    }
  }
}

/** A window that holds whatever a stage shows, once it has come to rest. */
export function windowInSight(stage: Stage): Reader<Window> {
  return settled(() => {
    const area = stage.visible(stage.camera.target()) ?? whole(stage.shape);
    return windowOver(area, stage.shape, stage.floor());
  }, SETTLING_MILLIS);
}

/** `pixelOf` gives a word of an ImageData for each sample. */
export function pictureOf(window: Window, pixelOf: (sample: number) => number): Picture {
  const image = Object.assign(document.createElement("canvas"), samplesOf(window));
  const data = new ImageData(image.width, image.height);
  const pixels = new Uint32Array(data.data.buffer);
  for (let sample = 0; sample < pixels.length; sample++) pixels[sample] = pixelOf(sample);
  contextOf(image).putImageData(data, 0, 0);
  return { window, image };
}

/** Draws it, or only a part, on whole pixels of the screen, so that two meet with no seam. */
export function drawPicture(scene: Scene, picture: Picture | undefined, part?: Area): void {
  if (picture?.window.floor !== scene.floor) return;
  const { window, image } = picture;
  const area = part ?? window;
  if (!overlap(area, scene.visible)) return;
  const [x, y, width, height] = boxOf(scene, area);
  const [left, top, right, bottom] = [x, y, x + width, y + height].map(
    (edge) => Math.round(edge * devicePixelRatio) / devicePixelRatio,
  );
  const { stride } = window;
  scene.context.imageSmoothingEnabled = stride * scene.scale * devicePixelRatio < 2;
  scene.context.imageSmoothingQuality = stride * scene.scale < 0.5 ? "medium" : "low";
  scene.context.drawImage(
    image,
    (area.x - window.x) / stride,
    (area.y - window.y) / stride,
    area.width / stride,
    area.height / stride,
    left,
    top,
    right - left,
    bottom - top,
  );
}
