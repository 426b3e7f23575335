import { pixels } from "#engine";
import { type Box, median, pointOf } from "../document/geometry";

/** Three bytes a pixel, as the graphs take them. */
export type Picture = Readonly<{ data: Uint8Array; width: number; height: number }>;

const INK_SHARE = 0.45; // of the strongest contrast in a strip

/** The box's content, upright and at a new size. Beyond the scan its edge goes on. */
export function sampled(scan: ImageData, box: Box, width: number, height: number): Picture {
  // A shrunk pixel is the mean of several samples, or thin strokes would fall between them.
  const count = Math.max(1, Math.round(box.height / height));
  const [across, down] = [box.width / width / count, box.height / height / count];
  const [cos, sin] = [Math.cos(box.angle), Math.sin(box.angle)];
  const [startX, startY] = pointOf(box, across / 2, down / 2);
  const [source, stride] = [scan.data, 4 * scan.width];
  const [lastX, lastY] = [scan.width - 1.001, scan.height - 1.001];
  const sums = new Float32Array(3 * width);
  const data = new Uint8Array(3 * width * height);
  for (let row = 0; row < height * count; row++) {
    for (let column = 0; column < width * count; column++) {
      const u = column * across;
      const x = Math.max(0, Math.min(lastX, startX - 0.5 + u * cos - row * down * sin));
      const y = Math.max(0, Math.min(lastY, startY - 0.5 + u * sin + row * down * cos));
      const dx = x - (x | 0);
      const dy = y - (y | 0);
      const target = 3 * ((column / count) | 0);
      for (let channel = 0, at = (y | 0) * stride + 4 * (x | 0); channel < 3; channel++, at++) {
        const upper = source[at] + dx * (source[at + 4] - source[at]);
        const lower = source[at + stride] + dx * (source[at + stride + 4] - source[at + stride]);
        sums[target + channel] += upper + dy * (lower - upper);
      }
    }
    if ((row + 1) % count) continue;
    const start = Math.floor(row / count) * sums.length;
    for (let at = 0; at < sums.length; at++) data[start + at] = sums[at] / (count * count) + 0.5;
    sums.fill(0);
  }
  return { data, width, height };
}

/** For each column, whether it has ink between two shares of the strip's height. */
export function inkedColumns({ data, width, height }: Picture, from = 0, to = 1): boolean[] {
  const grey = (x: number, y: number) => data[3 * (y * width + x) + 1];
  const columns = Array.from({ length: width }, (_, x) => x);
  const paper = median(columns.flatMap((x) => (x % 4 ? [] : [grey(x, 0), grey(x, height - 1)])));
  const contrasts = columns.map((x) => {
    let most = 0;
    for (let y = Math.round(from * height); y < to * height; y++) {
      most = Math.max(most, Math.abs(grey(x, y) - paper));
    }
    return most;
  });
  const strongest = contrasts.reduce((a, b) => Math.max(a, b));
  return contrasts.map((own) => own > Math.max(pixels.FAINTEST_INK, INK_SHARE * strongest));
}

/** The start and end of each stretch of true values. */
export function runs(flags: boolean[]): [number, number][] {
  const found: [number, number][] = [];
  flags.forEach((flag, index) => {
    if (flag && !flags[index - 1]) found.push([index, index + 1]);
    else if (flag) found[found.length - 1][1]++;
  });
  return found;
}
