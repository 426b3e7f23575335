/** Finding lines of text with a DB detector (Liao et al., 2020, arXiv:1911.08947). */

import { detection, detector } from "#engine";
import { type Box, outOf, upright } from "../document/geometry";
import { type Picture, sampled } from "./picture";

export type Graph = (picture: Picture) => Promise<ArrayLike<number | bigint>[]>;

const { CONTEXT, MARGIN, STRIDE, TILE_AREA } = detection;

/** The lines within the frame, unsorted and in pixels of the scan. */
export async function detect(graph: Graph, scan: ImageData, frame: Box, scale: number) {
  const fitted = (side: number) => Math.ceil((side * scale + 2 * MARGIN) / STRIDE) * STRIDE;
  const [width, height] = [fitted(frame.width), fitted(frame.height)];
  const inScan = (box: Box) =>
    outOf(frame, {
      ...{ x: (box.x - MARGIN) / scale, y: (box.y - MARGIN) / scale },
      ...{ width: box.width / scale, height: box.height / scale, angle: box.angle },
    });
  // Tiles are joined before any box is drawn, so no line is cut or found twice.
  const map = new Float32Array(width * height);
  const columns = spans(width, 2 * Math.sqrt(TILE_AREA));
  for (const [top, bottom] of spans(height, (1.2 * TILE_AREA) / columns[0][1])) {
    for (const [left, right] of columns) {
      const [x, y] = [Math.max(0, left - CONTEXT), Math.max(0, top - CONTEXT)];
      const across = Math.min(width, right + CONTEXT) - x;
      const down = Math.min(height, bottom + CONTEXT) - y;
      const [found] = await graph(sampled(scan, inScan(upright(x, y, across, down)), across, down));
      for (let row = top; row < bottom; row++) {
        const start = (row - y) * across + left - x;
        map.set((found as Float32Array).subarray(start, start + right - left), row * width + left);
      }
    }
  }
  return [...blobs(map, width)].flatMap((blob) => boxOf(blob, width)).map(inScan);
}

function spans(size: number, longest: number): [number, number][] {
  const count = Math.ceil(size / longest);
  const cut = (index: number) => Math.round((size * index) / count / STRIDE) * STRIDE;
  return Array.from({ length: count }, (_, index) => [cut(index), cut(index + 1)]);
}

/** The pixels of each connected piece that is surely text. It clears the map as it goes. */
function* blobs(map: Float32Array, width: number): Generator<number[]> {
  for (let start = 0; start < map.length; start++) {
    if (map[start] <= detector.thresh) continue;
    const blob: number[] = [];
    let total = 0;
    const take = (at: number) => {
      if (!(map[at] > detector.thresh)) return;
      total += map[at];
      map[at] = 0;
      blob.push(at);
    };
    take(start);
    for (const at of blob) {
      if (at % width) take(at - 1);
      if ((at + 1) % width) take(at + 1);
      take(at - width);
      take(at + width);
    }
    if (total / blob.length >= detector.box_thresh) yield blob;
  }
}

/** Upright, or along the blob's main axis if that fits better. Nothing for a speck. */
function boxOf(blob: number[], width: number): Box[] {
  const [xs, ys] = [blob.map((at) => at % width), blob.map((at) => Math.floor(at / width))];
  const mean = (value: (i: number) => number) =>
    blob.reduce((total, _, index) => total + value(index), 0) / blob.length;
  const [x, y] = [mean((i) => xs[i]), mean((i) => ys[i])];
  const lean = mean((i) => 2 * (xs[i] - x) * (ys[i] - y));
  const stretch = mean((i) => (xs[i] - x) ** 2 - (ys[i] - y) ** 2);
  const axis = Math.atan2(lean, stretch) / 2;
  const [level, slanted] = [0, axis - (Math.round((2 * axis) / Math.PI) * Math.PI) / 2].map(
    (angle) => {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const [left, across] = extent(xs.map((own, i) => (own - x) * cos + (ys[i] - y) * sin));
      const [top, down] = extent(xs.map((own, i) => (ys[i] - y) * cos - (own - x) * sin));
      const centre = { x: x + 0.5, y: y + 0.5, width: 0, height: 0, angle };
      return outOf(centre, upright(left, top, across, down));
    },
  );
  const hasDirection = Math.abs(Math.log2(slanted.width / slanted.height)) >= 1;
  const isTighter = slanted.width * slanted.height < level.width * level.height;
  const box = hasDirection && isTighter ? slanted : level;
  if (Math.min(box.width, box.height) < 2) return [];
  // The model marks only each line's core; this is the paper's offset back out.
  const growth = (box.width * box.height * detector.unclip_ratio) / (box.width + box.height);
  return [{ ...box, width: box.width + growth, height: box.height + growth }];
}

function extent(values: number[]): [start: number, length: number] {
  const least = values.reduce((a, b) => Math.min(a, b));
  return [least, values.reduce((a, b) => Math.max(a, b)) - least];
}
