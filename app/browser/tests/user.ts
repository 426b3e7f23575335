/** What a user does with the built file, and the pages that the tests draw for it. */

import { readFile } from "node:fs/promises";
import { type Browser, expect, type Page } from "@playwright/test";

export type Upload = { name: string; mimeType: string; buffer: Buffer };

const ADDRESS = new URL("../../../dist/pagelift.html", import.meta.url).href;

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
