/** Reading a line with a CTC recogniser. */

import { reading, recognition, signs, traits } from "#engine";
import { type Box, section, sum } from "../document/geometry";
import type { Graph } from "./detection";
import { sampled, standardised } from "./picture";

/** `position` is a share of the line's length. The options are sorted, the chosen one first.
 * Where that is empty, another was nearly read, such as a faint decimal point. */
export type Character = Readonly<{ position: number; options: Option[] }>;
export type Option = readonly [text: string, chance: number];
export type Recogniser = Readonly<{
  graph: Graph;
  classes: string[];
  stretch: number;
  height: number;
  /** The px of input for each column of output. */
  step: number;
  channels: number;
}>;

const { WIDTH_STEP, LONGEST_PIECE, CONTEXT, LEAST_WIDTH } = recognition;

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
  const width = fittedWidth(model, box);
  const stepped = (x: number) => WIDTH_STEP * Math.round(x / WIDTH_STEP);
  const first = Math.max(0, stepped(start * width - recognition.MARGIN));
  const last = Math.min(width, stepped(end * width + recognition.MARGIN));
  const characters: Character[] = [];
  for (let cut = first; cut < last; cut += LONGEST_PIECE) {
    const left = Math.max(first, cut - CONTEXT);
    const right = Math.max(left + LEAST_WIDTH, Math.min(last, cut + LONGEST_PIECE + CONTEXT));
    const outputs = await run(model, scan, section(box, left / width, right / width), right - left);
    for (const { position, options } of decode(
      outputs,
      model.classes,
      (right - left) / model.step,
    )) {
      const x = left + position * model.step;
      if (x >= cut && x < cut + LONGEST_PIECE) characters.push({ position: x / width, options });
    }
  }
  return characters;
}

/** The chance that a line stands on its head, which the built-in recogniser gives for any script. */
export async function upsideDown(model: Recogniser, scan: ImageData, box: Box): Promise<number> {
  const width = fittedWidth(model, box);
  const [, logits] = await run(model, scan, box, width);
  const [size, columns] = [model.classes.length + traits.count, width / model.step];
  const at = (column: number) => logits[column * size + model.classes.length + traits.upsideDown];
  return (
    sum(Array.from({ length: columns }, (_, n) => 1 / (1 + Math.exp(-Number(at(n)))))) / columns
  );
}

function fittedWidth({ stretch, height, channels }: Recogniser, box: Box): number {
  const width = WIDTH_STEP * Math.round((stretch * box.width * height) / box.height / WIDTH_STEP);
  // Without a column to spare, the sign of a short number is squeezed out.
  return Math.max(LEAST_WIDTH, channels > 1 && width < 3 * height ? width + WIDTH_STEP : width);
}

function run({ graph, height, channels }: Recogniser, scan: ImageData, box: Box, width: number) {
  const strip = sampled(scan, box, width, height, channels);
  return graph(channels > 1 ? strip : standardised(strip));
}

/** Greedy, from each column's likeliest classes. Positions are in columns. */
function* decode(outputs: Awaited<ReturnType<Graph>>, texts: string[], count: number) {
  const [classes, chances] = [outputs[0], outputs[outputs.length - 1]];
  const ranks = classes.length / count;
  const columns = Array.from({ length: count }, (_, column) =>
    Array.from({ length: ranks }, (_, rank): Option => {
      const at = column * ranks + rank;
      const text = texts[Number(classes[at])] ?? "";
      return [text, text === signs.UNREAD ? recognition.NOT_READ : Number(chances[at])];
    }).filter(([text, own], rank) => !rank || (own > reading.LEAST_RIVAL && text !== signs.UNREAD)),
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
