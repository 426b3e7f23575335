import { expect, test } from "@playwright/test";
import { type Box, corners, into, outOf, turned, upright } from "../src/document/geometry";
import { corrected, type Line, type Page, pageText, textOf, wordsOf } from "../src/document/page";

let seed = 1;
function random(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const anyBox = (): Box => ({
  ...upright(900 * random(), 900 * random(), 1 + 500 * random(), 1 + 50 * random()),
  angle: 6 * random(),
});

function lineOf(text: string, ending: Line["ending"] = "wrap"): Line {
  const rest = { confidence: 0.5, doubtful: true, alternatives: [], spaceBefore: true };
  const words = text.split(" ").map((own) => ({ text: own, box: anyBox(), ...rest }));
  return { words, box: anyBox(), confidence: 0.5, ending };
}

test("a box comes back out of any frame, and turning keeps its corners", () => {
  for (let round = 0; round < 100; round++) {
    const [frame, box] = [anyBox(), anyBox()];
    const [first, ...others] = corners(box);
    const near = (points: (readonly number[])[]) =>
      points.flat().map((value) => expect.closeTo(value));
    expect(corners(outOf(frame, into(frame, box))).flat()).toEqual(near(corners(box)));
    expect(corners(turned(box, 1)).flat()).toEqual(near([...others, first]));
  }
});

test("a correction changes its own word and nothing else", () => {
  const blocks = [[lineOf("a b c"), lineOf("d", "break"), lineOf("e f")], [lineOf("g")]];
  const start: Page = { frame: anyBox(), blocks, unread: [], warnings: [], backend: "cpu" };
  for (let round = 0; round < 50; round++) {
    const expected = [..."abcdefg"];
    for (let page = start; expected.length; ) {
      const index = Math.floor(random() * expected.length);
      const text = ["", " ", "", "x", " y z "][Math.floor(random() * 5)];
      page = corrected(page, wordsOf(page)[index], text);
      expected.splice(index, 1, ...(text.match(/\S/g) ?? []));
      expect(pageText(page).match(/\S+/g) ?? []).toEqual(expected);
    }
  }
});

test("wrapped lines join as the desktop application's do", () => {
  const joined = (first: string, second: string) => textOf([lineOf(first), lineOf(second)]);
  expect(joined("the com-", "mittee")).toBe("the committee");
  expect(joined("well-", "known")).toBe("well-known");
  expect(joined("pre-", "and post-war")).toBe("pre- and post-war");
  expect(joined("A4-", "sized")).toBe("A4-sized");
  expect(joined("文件", "不会")).toBe("文件不会");
});
