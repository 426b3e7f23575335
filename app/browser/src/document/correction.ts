/** Typing over a passage, which is one or more neighbouring words of a line. */

import { type Box, best, into, outOf, right, section, upright } from "./geometry";
import { isUnspaced, type Line, type Page, piecesOf, type Word } from "./page";

const ENDINGS: Line["ending"][] = ["wrap", "gap", "break"]; // from the weakest to the strongest

/** The text that an editor starts with. */
export const asTyped = (passage: Word[]) =>
  passage.map(({ text, spaceBefore }, index) => (index && spaceBefore ? " " : "") + text).join("");

/** The words of `typed` take the passage's place. A space at either end parts them from a
 * neighbour that they would touch; the spaces around the passage are never lost or doubled. */
export function corrected(page: Page, passage: Word[], typed: string): Page {
  // Control characters arrive by pasting.
  const text = typed.replace(/(?!\s)\p{Cc}/gu, "");
  const blocks = page.blocks.map((lines) => {
    const index = lines.findIndex(({ words }) => words.includes(passage[0]));
    return index < 0 ? lines : retyped(lines, index, passage, text);
  });
  return { ...page, blocks: blocks.filter((lines) => lines.length) };
}

function retyped(lines: Line[], index: number, passage: Word[], text: string): Line[] {
  const line = lines[index];
  const start = line.words.indexOf(passage[0]);
  const [before, after] = [line.words.slice(0, start), line.words.slice(start + passage.length)];
  const [opensWithSpace, endsWithSpace] = [/^\s/.test(text), /\s$/.test(text)];
  const own = wordsFor(passage, text.trim());
  if (endsWithSpace && after.length) after[0] = { ...after[0], spaceBefore: true };
  const rest = [...own, ...after];
  if (rest.length && (opensWithSpace || passage[0].spaceBefore))
    rest[0] = { ...rest[0], spaceBefore: true };
  const words = [...before, ...rest];
  const result = words.length ? lines.with(index, { ...line, words }) : without(lines, index);
  // At the ends of a line, the neighbour is on another line.
  const above = opensWithSpace && !before.length ? parted(result, index - 1) : result;
  return endsWithSpace && !after.length && words.length ? parted(above, index) : above;
}

/** As in a reading, each Chinese or Japanese character is a word. */
function wordsFor(passage: Word[], text: string): Word[] {
  const parts: { text: string; start: number; spaceBefore: boolean }[] = [];
  for (const { 0: letter, index: start } of text.matchAll(/\S/gu)) {
    const last = parts.at(-1);
    const spaceBefore = last !== undefined && start > last.start + last.text.length;
    if (last && !spaceBefore && !isUnspaced(last.text + letter)) last.text += letter;
    else parts.push({ text: letter, start, spaceBefore });
  }
  const room = around(passage);
  return parts.map(({ start, ...part }, index) => ({
    ...part,
    box:
      parts.length === passage.length
        ? passage[index].box
        : section(room, start / text.length, (start + part.text.length) / text.length),
    confidence: 1,
    doubtful: false,
    alternatives: [],
  }));
}

/** The box of a whole passage. */
export function around(passage: Word[]): Box {
  const frame = passage[0].box;
  const last = into(frame, passage[passage.length - 1].box);
  return outOf(frame, upright(0, 0, right(last), frame.height));
}

/** The line above takes over the ending, so that the rows around a removed line stay apart. */
function without(lines: Line[], index: number): Line[] {
  const rest = lines.toSpliced(index, 1);
  if (!index) return rest;
  const above = lines[index - 1];
  const ending = best([above.ending, lines[index].ending], (own) => ENDINGS.indexOf(own));
  return rest.with(index - 1, { ...above, ending });
}

/** Puts a space after a line that would run into the next, as it does after a hyphen. */
function parted(lines: Line[], index: number): Line[] {
  const [line, next] = [lines[index], lines[index + 1]];
  if (!line || !next || piecesOf([line, next])[line.words.length - 1].after) return lines;
  return lines.with(index, { ...line, ending: "gap" });
}
