// Reads files in Chromium for tests/benchmarks/browser.py, which times it and scores the results.
// It takes a path on each line, and answers with a line of JSON.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";

const readers = {
  async pagelift(tab) {
    await tab.goto(new URL("../../../dist/pagelift.html", import.meta.url).href);
    await tab.locator("body[data-ready]").waitFor();
    return async (path) => {
      await tab.locator("input[type=file]").setInputFiles(path);
      await tab.locator("#text[aria-busy=false]").waitFor({ state: "attached" });
      // A file that gives no text leaves the one before it on the screen.
      const labels = await tab.locator("img").evaluateAll((all) => all.map(({ alt }) => alt));
      if (!labels[0]?.startsWith(basename(path))) return { pages: [{ text: "", lines: [] }] };
      const download = tab.waitForEvent("download");
      await tab.locator("#save-json").click();
      return JSON.parse(await readFile(await (await download).path(), "utf8"));
    };
  },

  // It cannot start from file://, so it is served from build/peer.
  async "tesseract.js"(tab) {
    const server = createServer(async ({ url }, response) => {
      const file = new URL(`../build/peer/node_modules${url}`, import.meta.url);
      response.setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html");
      response.end(await readFile(file).catch(() => "<input type=file>"));
    }).listen(0, "127.0.0.1");
    await new Promise((resolve) => server.unref().once("listening", resolve));
    await tab.goto(`http://127.0.0.1:${server.address().port}/index.html`);
    await tab.addScriptTag({ url: "/tesseract.js/dist/tesseract.min.js" });
    await tab.evaluate(async () => {
      window.worker = await Tesseract.createWorker("eng", 1, {
        workerPath: "/tesseract.js/dist/worker.min.js",
        corePath: "/tesseract.js-core",
        langPath: "/@tesseract.js-data/eng/4.0.0_best_int",
      });
    });
    return async (path) => {
      await tab.locator("input").setInputFiles(path);
      const text = await tab
        .locator("input")
        .evaluate(async ({ files }) => (await worker.recognize(files[0])).data.text);
      return { pages: [{ text, lines: [] }] };
    };
  },
};

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
const tab = await browser.newPage();
tab.setDefaultTimeout(0);
console.log("{}");
let read;
for await (const line of createInterface(process.stdin)) {
  if (read) console.log(JSON.stringify(await read(line)));
  else {
    read = await readers[line](tab);
    console.log("{}");
  }
}
await browser.close();
