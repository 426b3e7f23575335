import { pixels } from "#engine";
import { type Box, median, pointOf } from "../document/geometry";

/** In RGB or in grey, as a graph takes it. */
export type Picture = Readonly<{ data: Uint8Array; width: number; height: number }>;

const INK_SHARE = 0.45; // of the strongest contrast in a strip

/** The box's content, upright and at a new size. Beyond the scan its edge goes on. */
export function sampled(
  scan: ImageData,
  box: Box,
  width: number,
  height: number,
  channels = 1,
): Picture {
  // A shrunk pixel is the mean of several samples, or thin strokes would fall between them.
  const count = Math.max(1, Math.round(box.height / height));
  const [across, down] = [box.width / width / count, box.height / height / count];
  const [cos, sin] = [Math.cos(box.angle), Math.sin(box.angle)];
  const [startX, startY] = pointOf(box, across / 2, down / 2);
  const [source, next] = channels > 1 ? [scan.data, 4] : [greyOf(scan), 1];
  const stride = next * scan.width;
  const [lastX, lastY] = [scan.width - 1.001, scan.height - 1.001];
  const sums = new Float32Array(channels * width);
  const data = new Uint8Array(channels * width * height);
  for (let row = 0; row < height * count; row++) {
    for (let column = 0; column < width * count; column++) {
      const u = column * across;
      const x = Math.max(0, Math.min(lastX, startX - 0.5 + u * cos - row * down * sin));
      const y = Math.max(0, Math.min(lastY, startY - 0.5 + u * sin + row * down * cos));
      const dx = x - (x | 0);
      const dy = y - (y | 0);
      const target = channels * ((column / count) | 0);
      for (
        let channel = 0, at = (y | 0) * stride + next * (x | 0);
        channel < channels;
        channel++, at++
      ) {
        const upper = source[at] + dx * (source[at + next] - source[at]);
        const lower = source[at + stride] + dx * (source[at + stride + next] - source[at + stride]);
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

const greys = new WeakMap<ImageData, Uint8ClampedArray>();

function greyOf(scan: ImageData): Uint8ClampedArray {
  const known = greys.get(scan);
  if (known) return known;
  const [source, grey] = [scan.data, new Uint8ClampedArray(scan.width * scan.height)];
  for (let to = 0, at = 0; to < grey.length; to++, at += 4) {
    grey[to] = (77 * source[at] + 150 * source[at + 1] + 29 * source[at + 2]) >> 8;
  }
  greys.set(scan, grey);
  return grey;
}

/** With the mean at mid-grey and one contrast, for the built-in recogniser. */
export function standardised(picture: Picture): Picture {
  let [total, squares] = [0, 0];
  for (const value of picture.data) {
    total += value;
    squares += value * value;
  }
  const mean = total / picture.data.length;
  const deviation = Math.sqrt(Math.max(0, squares / picture.data.length - mean * mean));
  const gain = pixels.STANDARD_DEVIATION / (deviation + pixels.PAPER_NOISE);
  const level = (value: number) => pixels.MID_GREY + 0.5 + gain * (value - mean);
  return {
    ...picture,
    data: picture.data.map((value) => Math.max(0, Math.min(255, level(value)))),
  };
}

/** For each column, whether it has ink between two shares of the strip's height. */
export function inkedColumns({ data, width, height }: Picture, from = 0, to = 1): boolean[] {
  const grey = (x: number, y: number) => data[y * width + x];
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
