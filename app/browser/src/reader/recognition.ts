/** Reading a line with a CTC recogniser. */

import { reading, recognition } from "#engine";
import { type Box, section, sum } from "../document/geometry";
import type { Graph } from "./detection";
import { sampled } from "./picture";

/** `position` is a share of the line's length. The options are sorted, the chosen one first.
 * Where that is empty, another was nearly read, such as a faint decimal point. */
export type Character = Readonly<{ position: number; options: Option[] }>;
export type Option = readonly [text: string, chance: number];
export type Recogniser = Readonly<{ graph: Graph; classes: string[]; stretch: number }>;

const { HEIGHT, STEP, LONGEST_PIECE, CONTEXT, LEAST_WIDTH } = recognition;

export const letter = (character: Character) => character.options[0][0];
export const chance = (character: Character) => character.options[0][1];
export const spelling = (characters: Character[]) => characters.map(letter).join("").trim();
export const inked = (characters: Character[]) => characters.filter((c) => letter(c).trim());
export const confidence = (characters: Character[]) =>
  sum(inked(characters).map(chance)) / Math.max(1, inked(characters).length);

/** Grows with each sure letter, and shrinks with each guess. */
export function evidence(characters: Character[]): number {
  const weight = (c: Character) => (/[\p{L}\d]/u.test(letter(c)) ? 1 : reading.MARK_WEIGHT);
  return sum(inked(characters).map((c) => (chance(c) - reading.GUESS_BELOW) * weight(c)));
}

/** A part of the line is read with a little of what lies beyond it, so that no letter is cut. */
export async function recognise(model: Recogniser, scan: ImageData, box: Box, start = 0, end = 1) {
  const columns = Math.round((model.stretch * box.width * HEIGHT) / box.height / STEP);
  // Without a column to spare, the sign of a short number is squeezed out.
  const width = Math.max(LEAST_WIDTH, STEP * (columns * STEP < 3 * HEIGHT ? columns + 1 : columns));
  const first = Math.max(0, STEP * Math.round((start * width - recognition.MARGIN) / STEP));
  const last = Math.min(width, STEP * Math.round((end * width + recognition.MARGIN) / STEP));
  const characters: Character[] = [];
  for (let cut = first; cut < last; cut += LONGEST_PIECE) {
    const left = Math.max(first, cut - CONTEXT);
    const right = Math.max(left + LEAST_WIDTH, Math.min(last, cut + LONGEST_PIECE + CONTEXT));
    const strip = sampled(scan, section(box, left / width, right / width), right - left, HEIGHT);
    for (const { position, options } of decode(
      await model.graph(strip),
      model.classes,
      strip.width,
    )) {
      const x = left + position * STEP;
      if (x >= cut && x < cut + LONGEST_PIECE) characters.push({ position: x / width, options });
    }
  }
  return characters;
}

/** Greedy, from each column's likeliest classes. Positions are in columns. */
function* decode(outputs: Awaited<ReturnType<Graph>>, texts: string[], width: number) {
  const [classes, chances] = [outputs[0], outputs[outputs.length - 1]];
  const ranks = classes.length / (width / STEP);
  const columns = Array.from({ length: width / STEP }, (_, column) =>
    Array.from({ length: ranks }, (_, rank): Option => {
      const at = column * ranks + rank;
      return [texts[Number(classes[at])] ?? "", Number(chances[at])];
    }).filter(([, own], rank) => rank === 0 || own > reading.LEAST_RIVAL),
  );
  const top = (column: number) => columns[column]?.[0][0] ?? "";
  let [start, peak] = [0, 0];
  for (const [column, options] of columns.entries()) {
    const [before, own, after] = [top(column - 1), top(column), top(column + 1)];
    if (own !== before) start = peak = column;
    if (options[0][1] > columns[peak][0][1]) peak = column;
    if (own && own !== after) yield { position: (start + column + 1) / 2, options: columns[peak] };
    // Beside its own run, a class only says that the character is a column wider.
    if (!own && options[1] && ![before, after].includes(options[1][0])) {
      yield { position: column + 0.5, options };
    }
  }
}
