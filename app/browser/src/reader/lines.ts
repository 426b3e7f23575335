/** Reading what the detector found, whichever way each piece runs. */

import { line_reader as limits, strips } from "#engine";
import { type Box, best, padded, section, turned } from "../document/geometry";
import { isUnspaced, type Line } from "../document/page";
import { type Cascade, revised } from "./cascade";
import { inkedColumns, runs, sampled } from "./picture";
import {
  type Character,
  confidence,
  evidence,
  recognise,
  spelling,
  upsideDown,
} from "./recognition";
import { wordsOf } from "./words";

export type Reading = Readonly<{ box: Box; characters: Character[] }>;

const INK_HEIGHT = 24; // px of a strip in which only ink is sought
const LEAST_ROW = 4; // px of a strip; less is a rule or a speck

const roomy = (box: Box) => padded(box, strips.ELBOW_ROOM, strips.HEADROOM);

export class LineReader {
  constructor(
    private readonly models: Cascade,
    private readonly scan: ImageData,
  ) {}

  /** Usually one reading, and several for short values that stand under one another. */
  async read(box: Box): Promise<Reading[]> {
    if (box.height > limits.TALL * box.width) return this.readTall(box);
    const usual = await this.withBoth(box);
    const isLong = box.width > limits.SHORTEST_FLIPPED * box.height;
    if (confidence(usual.characters) >= limits.UNSURE || !isLong) return [usual];
    const flipped = await this.readQuickly(turned(box, 2));
    const isBetter =
      confidence(flipped.characters) > limits.SURE && spelling(flipped.characters).length > 3;
    return [isBetter ? await this.withBoth(flipped.box) : usual];
  }

  upsideDown(box: Box): Promise<number> {
    return upsideDown(this.models.quick, this.scan, roomy(box));
  }

  /** In pixels of the scan. The reading must hold some text. */
  line({ box, characters }: Reading): Line {
    // The middle of the line, away from underlines and the neighbouring lines.
    const ink = inkedColumns(this.strip(roomy(box)), 1 / 6, 5 / 6);
    const words = wordsOf(characters, padded(box, strips.ELBOW_ROOM, 0), ink);
    return { words, box, confidence: confidence(characters), ending: "break" };
  }

  private async readQuickly(box: Box): Promise<Reading> {
    return { box, characters: await recognise(this.models.quick, this.scan, roomy(box)) };
  }

  async withBoth(box: Box): Promise<Reading> {
    const { characters } = await this.readQuickly(box);
    return { box, characters: await revised(this.models, this.scan, roomy(box), characters) };
  }

  private async readTall(box: Box): Promise<Reading[]> {
    const stack: Reading[] = [];
    for (const piece of this.stacked(box)) stack.push(await this.withBoth(piece));
    const isValue = ({ characters }: Reading) =>
      confidence(characters) >= limits.UNSURE && !isUnspaced(spelling(characters));
    if (stack.length > 1 && stack.every(isValue)) return stack;
    const ways: Reading[] = [];
    for (const quarters of [0, 1, 3]) ways.push(await this.withBoth(turned(box, quarters)));
    const surest = best(ways, ({ characters }) => evidence(characters));
    // On its side, a lone 1 is a dash and a $ is 69.
    const text = spelling(surest.characters);
    return [text.length < (isUnspaced(text) ? 2 : 3) ? ways[0] : surest];
  }

  private stacked(box: Box): Box[] {
    const ink = inkedColumns(this.strip(turned(box, 1)));
    const rows = runs(ink).filter(([start, end]) => end - start > LEAST_ROW);
    const tallest = Math.max(...rows.map(([start, end]) => end - start));
    if (rows.some(([start], i) => i && start - rows[i - 1][1] < limits.LEAST_STACK_GAP * tallest))
      return [];
    const margin = limits.STACK_MARGIN * tallest;
    return rows.map(([start, end]) =>
      turned(
        section(turned(box, 1), (start - margin) / ink.length, (end + margin) / ink.length),
        -1,
      ),
    );
  }

  private strip(box: Box) {
    return sampled(this.scan, box, Math.ceil((INK_HEIGHT * box.width) / box.height), INK_HEIGHT);
  }
}
