/** Finding lines of text with the built-in detector, which marks their cores and sizes. */

import { cores, detection } from "#engine";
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
  const [mapWidth, mapHeight] = [width / cores.STRIDE, height / cores.STRIDE];
  const maps = [0, 1].map(() => new Float32Array(mapWidth * mapHeight));
  const columns = spans(width, 2 * Math.sqrt(TILE_AREA));
  for (const [top, bottom] of spans(height, (1.2 * TILE_AREA) / columns[0][1])) {
    for (const [left, right] of columns) {
      const [x, y] = [Math.max(0, left - CONTEXT), Math.max(0, top - CONTEXT)];
      const across = Math.min(width, right + CONTEXT) - x;
      const down = Math.min(height, bottom + CONTEXT) - y;
      const [found] = await graph(sampled(scan, inScan(upright(x, y, across, down)), across, down));
      const [first, last, skipped, length] = [left, right, left - x, across].map(
        (px) => px / cores.STRIDE,
      );
      for (const [index, map] of maps.entries()) {
        for (let row = top / cores.STRIDE; row < bottom / cores.STRIDE; row++) {
          const start = ((index * down - y) / cores.STRIDE + row) * length + skipped;
          map.set(
            (found as Float32Array).subarray(start, start + last - first),
            row * mapWidth + first,
          );
        }
      }
    }
  }
  // Print that is cut off by a picture's edge teaches the detector to expect more there.
  const rim = (MARGIN - detection.OVERHANG) / cores.STRIDE;
  maps[0].fill(0, 0, rim * mapWidth);
  for (let start = 0; start < maps[0].length; start += mapWidth)
    maps[0].fill(0, start, start + rim);
  return [...blobs(maps[0], mapWidth)]
    .flatMap(([blob, chance]) => boxOf(blob, chance, maps[1], mapWidth))
    .map(inScan);
}

function spans(size: number, longest: number): [number, number][] {
  const count = Math.ceil(size / longest);
  const cut = (index: number) => Math.round((size * index) / count / STRIDE) * STRIDE;
  return Array.from({ length: count }, (_, index) => [cut(index), cut(index + 1)]);
}

/** The pixels of each connected piece that is surely text. It clears the map as it goes. */
function* blobs(map: Float32Array, width: number): Generator<[pixels: number[], chance: number]> {
  for (let start = 0; start < map.length; start++) {
    if (map[start] <= cores.IN_CORE) continue;
    const blob: number[] = [];
    let total = 0;
    const take = (at: number) => {
      if (!(map[at] > cores.IN_CORE)) return;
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
    if (total / blob.length >= cores.SURE_CORE) yield [blob, total / blob.length];
  }
}

/** Along the core's main axis, in pixels of the picture. Nothing for a speck. */
function boxOf(blob: number[], chance: number, sizes: Float32Array, width: number): Box[] {
  const [xs, ys] = [blob.map((at) => at % width), blob.map((at) => Math.floor(at / width))];
  const mean = (value: (i: number) => number) =>
    blob.reduce((total, _, index) => total + value(index), 0) / blob.length;
  const [x, y] = [mean((i) => xs[i]), mean((i) => ys[i])];
  const lean = mean((i) => 2 * (xs[i] - x) * (ys[i] - y));
  const stretch = mean((i) => (xs[i] - x) ** 2 - (ys[i] - y) ** 2);
  const share = mean((i) => sizes[blob[i]]);
  const size = (cores.USUAL_THICKNESS * share) / (1 - share) / cores.STRIDE;
  if (blob.length < cores.LEAST_AREA * (cores.CORE_SHARE * size) ** 2) return [];
  const longest = Math.max(extent(xs)[1], extent(ys)[1]) + 1;
  if (longest < cores.SHORT * size && chance < cores.SURE_SIGN) return [];
  const axis = Math.atan2(lean, stretch) / 2;
  const quarters = Math.round((2 * axis) / Math.PI);
  const tilt = axis - (quarters * Math.PI) / 2;
  const isLone = longest < cores.LONE * size;
  const angle = isLone || longest * Math.abs(tilt) < cores.LEAST_RISE ? 0 : tilt;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const extents = [
    extent(xs.map((own, i) => (own - x) * cos + (ys[i] - y) * sin)),
    extent(xs.map((own, i) => (ys[i] - y) * cos - (own - x) * sin)),
  ];
  const lengthwise = isLone ? 0 : Math.abs(quarters);
  const [[left, across], [top, down]] = extents.map(([start, reach], side) => {
    // The core of a curled line sweeps a wider band than its own.
    const bend = Math.max(0, reach - 1 - cores.UNEVEN * cores.CORE_SHARE * size);
    const length = reach + 1 + 2 * (cores.END_INSET + cores.END_ROOM) * size;
    const whole = side === lengthwise ? length : cores.THICKNESS * size + bend;
    const middle = side === lengthwise || bend ? start + reach / 2 : 0;
    return [cores.STRIDE * (middle - whole / 2), cores.STRIDE * whole];
  });
  const centre = {
    x: cores.STRIDE * (x + 0.5),
    y: cores.STRIDE * (y + 0.5),
    width: 0,
    height: 0,
    angle,
  };
  return [outOf(centre, upright(left, top, across, down))];
}

function extent(values: number[]): [start: number, length: number] {
  const least = values.reduce((a, b) => Math.min(a, b));
  return [least, values.reduce((a, b) => Math.max(a, b)) - least];
}
