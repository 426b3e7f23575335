/** Two recognisers as one: the quick one reads everything, the careful one what it is unsure of. */

import { cascade, fusion, preset, recognition, routing, signs } from "#engine";
import { type Box, best } from "../document/geometry";
import {
  type Character,
  chance,
  inked,
  letter,
  type Recogniser,
  recognise,
  spelling,
} from "./recognition";
import { wordConfidence } from "./words";

export type Cascade = Readonly<{ quick: Recogniser; careful: Recogniser }>;
type Span = [start: number, end: number];

const RARE = new Set(recognition.RARE);

/** `first` is the quick one's reading of the box. */
export async function revised(models: Cascade, scan: ImageData, box: Box, first: Character[]) {
  const unit = box.height / box.width;
  let result = first;
  for (const [start, end] of unsure(first, unit)) {
    const within = (c: Character) => c.position >= start && c.position < end;
    const second = await recognise(models.careful, scan, box, start, end);
    // Models place a space differently in its gap. Cut at another's, a letter could be doubled.
    const edge = (at: number) =>
      second.find(
        (c) => letter(c) === " " && Math.abs(c.position - at) < cascade.SAME_PLACE * unit,
      );
    const [from, to] = [
      (start && edge(start)?.position) || start,
      (end < 1 && edge(end)?.position) || end,
    ];
    const own = second.filter((c) => c.position > from && c.position < to);
    result = [
      ...result.filter((c) => c.position < start),
      ...fused(own, first.filter(within), models.quick.classes, cascade.SAME_PLACE * unit),
      ...result.filter((c) => c.position >= end),
    ];
  }
  return result;
}

/** The stretches to read again. `unit` is the line's height as a share of its length. */
function unsure(characters: Character[], unit: number): Span[] {
  const spans: Span[] = [];
  let [start, word] = [0, [] as Character[]];
  const close = (end: number) => {
    const last = spans.at(-1);
    if (!stands(word, [start, end], unit)) {
      if (last && start - last[1] < routing.WORTH_SKIPPING * unit) last[1] = end;
      else spans.push([start, end]);
    }
    [start, word] = [end + Number.EPSILON, []];
  };
  for (const character of characters) {
    if (letter(character) === " " && chance(character) > routing.SURE_SPACE) {
      close(character.position);
      continue;
    }
    word.push(character);
  }
  close(1);
  // An ideograph needs its neighbours to be told.
  if (spelling(characters).includes(signs.UNREAD)) return [[0, 1]];
  const total = spans.reduce((length, [from, to]) => length + to - from, 0);
  return total > routing.MOST_OF_LINE ? [[0, 1]] : spans;
}

function stands(word: Character[], [start, end]: Span, unit: number): boolean {
  const text = spelling(word);
  // Where there is room for a letter, the quick one may have skipped one that it lacks.
  const places = [start, ...inked(word).map((c) => c.position), end];
  if (places.some((place, i) => place - places[i - 1] > routing.WIDEST_PITCH * unit)) return false;
  if (!text) return false;
  const error = (1 - wordConfidence(word)) * (/\d/.test(text) ? routing.NUMBERS_MATTER : 1);
  return Math.max(error, (1 - chance(inked(word).at(-1) as Character)) / 2) <= 1 - preset.sure;
}

/** Each character goes to a vote, so disagreement lowers its confidence. */
function fused(careful: Character[], quick: Character[], alphabet: string[], reach: number) {
  return careful.map((own): Character => {
    const near = quick.filter((c) => Math.abs(c.position - own.position) < reach);
    const chanceOf = (c: Character, text: string) => c.options.find(([t]) => t === text)?.[1] ?? 0;
    // The careful one seldom saw these in training, and is sure of the plainer ones that it gives.
    const nearest = near.length && best(near, (c) => -Math.abs(c.position - own.position));
    if (nearest && letter(own).trim() && RARE.has(letter(nearest))) {
      const least = /\p{L}/u.test(letter(nearest)) ? fusion.MAY_BE_RARE : fusion.SURELY_RARE;
      if (chance(nearest) > least) return { ...nearest, position: own.position };
    }
    const seen = letter(own) || own.options[1][0];
    const witness =
      near.length && best(near, (c) => chanceOf(c, seen) - Math.abs(c.position - own.position));
    const nothing: Character = { ...own, options: [["", 1]] };
    const isSame = witness && (chanceOf(witness, seen) || chanceOf(own, letter(witness)));
    const other = !alphabet.includes(seen) ? own : isSame ? witness : nothing;
    const share = other === nothing ? fusion.OVER_SILENCE : fusion.CAREFUL_WEIGHT;
    const options = own.options.map(
      ([text, p]) => [text, share * p + (1 - share) * chanceOf(other, text)] as const,
    );
    const votes = ([text, p]: (typeof options)[0]) => p * (text === " " ? fusion.SPACE_BONUS : 1);
    return { position: own.position, options: options.sort((a, b) => votes(b) - votes(a)) };
  });
}
