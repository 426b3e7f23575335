/** What a user does with the built file, and the pages that the tests draw for it. */

import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { type Browser, test as base, expect, type Page } from "@playwright/test";
import UTIF from "utif2";

export type Upload = { name: string; mimeType: string; buffer: Buffer };

const ADDRESS = new URL("../../../dist/pagelift.html", import.meta.url).href;

export const LINE = "Invoice 4711 comes to 1,234.56 euros";
export const SECOND_PAGE = '<div style="break-before: page">The second page</div>';

/** `tab` is newly started. `questions` records what it asks, and answers no until told otherwise. */
export const test = base.extend<{ tab: Page; questions: { asked: string[]; answer: boolean } }>({
  async tab({ page, context }, use) {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await start(page);
    await use(page);
    expect(faults).toEqual([]);
  },
  async questions({ tab }, use) {
    const questions = { asked: [] as string[], answer: false };
    tab.on("dialog", (dialog) => {
      questions.asked.push(dialog.message());
      return questions.answer ? dialog.accept() : dialog.dismiss();
    });
    await use(questions);
  },
});

export const field = (tab: Page) => tab.getByRole("textbox", { name: "Word", exact: true });

export const upload = (name: string, content: Buffer | string): Upload => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});

export async function start(tab: Page, query = ""): Promise<void> {
  await tab.goto(ADDRESS + query);
  await tab.locator("body[data-ready]").waitFor();
}

export async function done(tab: Page): Promise<string> {
  await tab.locator("#text[aria-busy=false]").waitFor({ state: "attached" });
  return ((await tab.locator("#text").textContent()) ?? "").trim();
}

export async function read(tab: Page, ...files: Upload[]): Promise<string> {
  await tab.locator("input[type=file]").setInputFiles(files);
  return done(tab);
}

/** Opens the editor at a word, by a double click on its box. */
export async function edit(tab: Page, index: number): Promise<void> {
  await tab.locator("figure :is(.word, .doubt)").nth(index).dblclick();
}

export async function correct(tab: Page, index: number, text: string): Promise<void> {
  await edit(tab, index);
  await field(tab).fill(text);
  await tab.keyboard.press("Enter");
}

/** Whether the browser would ask before it closes the tab. */
export const isGuarded = (tab: Page) =>
  tab.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

export async function saved(tab: Page, button: string) {
  const waiting = tab.waitForEvent("download");
  await tab.getByRole("button", { name: button }).click();
  const download = await waiting;
  return {
    name: download.suggestedFilename(),
    text: await readFile(await download.path(), "utf8"),
  };
}

export async function expectClipboard(tab: Page, text: string): Promise<void> {
  await expect.poll(() => tab.evaluate(() => navigator.clipboard.readText())).toBe(text);
}

/** Markup as a picture or a PDF. */
export async function drawn(
  browser: Browser,
  name: string,
  html: string,
  width = 640,
  height = 160,
) {
  const tab = await browser.newPage({ viewport: { width, height } });
  await tab.setContent(
    `<body style="margin: 30px; font: 22px/1.5 'DejaVu Sans', sans-serif">${html}`,
  );
  const content = await (name.endsWith(".pdf") ? tab.pdf({ width, height }) : tab.screenshot());
  await tab.close();
  return upload(name, content);
}

export async function locked({ buffer }: Upload, password: string): Promise<Upload> {
  const [plain, result] = ["plain.pdf", "locked.pdf"].map((name) => base.info().outputPath(name));
  await writeFile(plain, buffer);
  execFileSync("qpdf", ["--encrypt", password, "owner", "256", "--", plain, result]);
  return upload("locked.pdf", await readFile(result));
}

/** A TIFF with a line on each page that is true. The pixels of the others are lost. */
export async function tiff(tab: Page, name: string, line: string, pages: boolean[]) {
  const [width, height, start] = [400, 100, 1000];
  const greys = await tab.evaluate(
    ([text, across, down]) => {
      const context = new OffscreenCanvas(across, down).getContext(
        "2d",
      ) as OffscreenCanvasRenderingContext2D;
      Object.assign(context, { font: "22px 'DejaVu Sans'" }).fillText(text, 30, 50);
      return [...context.getImageData(0, 0, across, down).data.filter((_, at) => at % 4 === 3)];
    },
    [line, width, height] as const,
  );
  const directories = pages.map((isSound) => ({
    ...{ t256: [width], t257: [height], t258: [8], t259: [1], t262: [0], t277: [1] },
    ...{ t273: [isSound ? start : 1e6], t278: [height], t279: [greys.length] },
  }));
  const head = Buffer.alloc(start);
  head.set(new Uint8Array(UTIF.encode(directories as unknown as UTIF.IFD[])));
  return upload(name, Buffer.concat([head, Buffer.from(greys)]));
}
