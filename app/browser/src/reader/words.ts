/** From a line's characters to its words, each with a box on its ink and its doubts. */

import { confidence as alternatives, words } from "#engine";
import { type Box, section } from "../document/geometry";
import { isUnspaced, type Word } from "../document/page";
import { type Character, chance, inked, letter, spelling } from "./recognition";

const DOUBTFUL_BELOW = 0.7; // the engine's threshold is for a chance that its lexicon informs
const LETTER_OR_DIGIT = /[\p{L}\d]/u;

/** The chance that all of it is right, leaving aside the exact marks around it. */
export function wordConfidence(word: Character[]): number {
  const seen = inked(word);
  // What stands before a number may be its sign or its decimal point.
  const first = /^.?\d/.test(spelling(word)) ? -1 : seen[0].position;
  const isInside = (c: Character) =>
    c.position > first && c.position < seen[seen.length - 1].position;
  const counted = word.filter(
    (c) => isInside(c) || c.options.some(([t]) => LETTER_OR_DIGIT.test(t)),
  );
  const chanceOf = (c: Character) =>
    letter(c) || c.options[1][0] !== " " || c.position > seen[0].position ? chance(c) : 1;
  return (counted.length ? counted : seen).reduce((product, c) => product * chanceOf(c), 1);
}

/** `ink` tells for each column of the box whether it has any. */
export function wordsOf(characters: Character[], box: Box, ink: boolean[]): Word[] {
  const unit = box.height / box.width;
  const between = (a: number, b: number) => ink.slice(a * ink.length, b * ink.length);
  const groups: { spaceBefore: boolean; own: Character[] }[] = [];
  let previous: Character | undefined;
  for (const character of characters) {
    const [text, last] = [letter(character), groups.at(-1)];
    if (text.trim()) {
      const gap = between(previous?.position ?? 0, character.position);
      const isIdeograph = isUnspaced((previous ? letter(previous) : "") + text);
      // The recogniser leaves out spaces that it does not expect so wide.
      const isFar =
        gap.length > words.SURE_SPACE * unit * ink.length &&
        gap.filter(Boolean).length < words.MOST_INK_IN_SPACE * gap.length;
      const spaceBefore = !previous || !letter(previous).trim() || (isFar && !isIdeograph);
      if (spaceBefore || isIdeograph) groups.push({ spaceBefore, own: [character] });
      else last?.own.push(character);
    } else if (!text && previous && letter(previous).trim()) last?.own.push(character);
    if (text) previous = character;
  }
  const ends = groups.map(({ own }) => [
    own[0].position,
    (inked(own).at(-1) as Character).position,
  ]);
  return groups.map(({ spaceBefore, own }, index) => {
    const [first, last] = ends[index];
    const from = Math.max(
      0,
      first - words.REACH * unit,
      ((ends[index - 1]?.[1] ?? -1) + first) / 2,
    );
    const to = Math.min(1, last + words.REACH * unit, (last + (ends[index + 1]?.[0] ?? 2)) / 2);
    const columns = between(from, to);
    const blank = (count: number) => Math.max(0, count / ink.length - words.PADDING * unit);
    const [start, end] = [columns.indexOf(true), columns.reverse().indexOf(true)].map(blank);
    const confidence = wordConfidence(own);
    const doubtful = confidence < DOUBTFUL_BELOW;
    return {
      ...{ text: spelling(own), box: section(box, from + start, to - end), spaceBefore },
      ...{ confidence, doubtful, alternatives: doubtful ? alternativesOf(own) : [] },
    };
  });
}

function alternativesOf(word: Character[]): string[] {
  const others = word.flatMap((character) =>
    character.options.slice(1).map(([rival, own]) => ({
      text: word
        .map((c) => (c === character ? rival : letter(c)))
        .join("")
        .trim(),
      odds: own / chance(character),
    })),
  );
  const texts = new Set(others.sort((a, b) => b.odds - a.odds).map(({ text }) => text));
  return [...texts]
    .filter((t) => t && t !== spelling(word))
    .slice(0, alternatives.MOST_ALTERNATIVES);
}
