import { readFile } from "node:fs/promises";
import { expect, type Page, test } from "@playwright/test";
import UTIF from "utif2";
import {
  done,
  drawn,
  expectClipboard,
  LINE,
  locked,
  read,
  SECOND_PAGE,
  saved,
  start,
  upload,
} from "./user";

let tab: Page;
let faults: string[];

// One tab serves most tests, since starting is much of their time.
test.beforeAll(async ({ browser }) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  tab = await browser.newPage({ offline: true, permissions });
  faults = [];
  tab.on("pageerror", (error) => faults.push(error.message));
  tab.on(
    "request",
    (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  await start(tab);
});
test.afterEach(() => expect(faults).toEqual([]));
test.afterAll(() => tab.close());

test("a picture is read, and saved as text and JSON", async ({ browser }) => {
  expect(await read(tab, await drawn(browser, "bill.png", LINE))).toBe(LINE);
  await expect(tab.locator("#text mark, #notices p")).toHaveCount(0);
  expect(await saved(tab, "Save text")).toEqual({ name: "bill.txt", text: `${LINE}\n` });
  const { pages, ...rest } = JSON.parse((await saved(tab, "Save JSON")).text);
  expect(rest).toEqual({ format: "pagelift", version: 1, source: "bill.png" });
  expect(pages).toMatchObject([{ number: 1, width: 640, height: 160, backend: "cpu", text: LINE }]);
  const [x, y] = pages[0].lines[0].words[0].quad[0];
  expect(Math.hypot(x - 30, y - 34)).toBeLessThan(8);
});

test("every page of a PDF is read, while the text says that it is busy", async ({ browser }) => {
  const pdf = await drawn(browser, "two.pdf", LINE + SECOND_PAGE);
  await tab.locator("input[type=file]").setInputFiles(pdf);
  await expect(tab.locator("#text")).toHaveAttribute("aria-busy", "true");
  expect(await done(tab)).toBe(`${LINE}\n\nThe second page`);
});

test("the sample, a scan in a PDF, is read in all its languages", async () => {
  const path = new URL("../../../resources/pagelift_resources/sample.pdf", import.meta.url);
  const text = await read(tab, upload("sample.pdf", await readFile(path)));
  for (const part of ["00952\tArchive boxes\t8\t23.60", "Grüße", "¿Cuándo", "Dziękujemy"]) {
    expect(text).toContain(part);
  }
});

test("Chinese and Japanese are read", async () => {
  const picture = await readFile(new URL("ideographs.png", import.meta.url));
  const text = await read(tab, upload("ideographs.png", picture));
  for (const part of ["您的文件不会离开这台电脑", "書類はこのパソコンの外"])
    expect(text).toContain(part);
});

for (const degrees of [7, 90, 180, 265]) {
  test(`a page that lies at ${degrees}° is set upright`, async ({ browser }) => {
    const html = `<div style="position: fixed; inset: 200px 20px; rotate: ${degrees}deg">${LINE}<br>Please pay within thirty days</div>`;
    const text = await read(tab, await drawn(browser, "turned.png", html, 500, 500));
    expect(text.replace("\n", " ")).toBe(`${LINE} Please pay within thirty days`);
    const [[cos], [sin]] = JSON.parse((await saved(tab, "Save JSON")).text).pages[0].transform;
    expect(Math.abs((((Math.atan2(sin, cos) * 180) / Math.PI + 360) % 360) - degrees)).toBeLessThan(
      1,
    );
  });
}

test("columns are copied in order, as one paragraph", async ({ browser }) => {
  const prose =
    "The committee met on a rainy morning to discuss the budget for the coming year and agreed that the old bridge should be repaired before the winter floods arrive, since the villages on the far bank have no other road to the market in town.";
  const html = `<h3>Minutes</h3><div style="columns: 2; gap: 50px">${prose}</div>`;
  await read(tab, await drawn(browser, "columns.png", html, 900, 330));
  await tab.getByRole("button", { name: "Copy all" }).click();
  await expectClipboard(tab, `Minutes\n\n${prose}`);
});

test("a table is copied with a tab for each column, and a list without", async ({ browser }) => {
  const rows = ["\tSpring\tAutumn", "Green apples\t1,200\t340", "Pears\t\t75", "Plums\t18\t960"];
  const cells = (row: string) => `<tr><td>${row.replaceAll("\t", '<td align="right">')}`;
  const table = `<table width="100%">${rows.map(cells).join("")}</table>`;
  const list = '<ol style="padding-left: 80px"><li>Weigh the fruit<li>Send the bill</ol>';
  await read(tab, await drawn(browser, "table.png", table + list, 640, 320));
  await tab.getByRole("button", { name: "Copy all" }).click();
  await expectClipboard(tab, `${rows.join("\n")}\n\n1. Weigh the fruit\n2. Send the bill`);
  await tab.getByText("Pears").click({ clickCount: 3 });
  await tab.keyboard.press("ControlOrMeta+C");
  await expectClipboard(tab, rows.join("\n"));
});

test("a paragraph that runs over a page's end is copied whole", async ({ browser }) => {
  const first =
    "The committee met on a rainy morning to discuss the budget and agreed that the old";
  const rest = "bridge should be repaired.";
  const foot = '<div style="position: absolute; top: 365px; left: 280px">Page 1</div>';
  const head = '<div style="position: fixed; top: 55px">Minutes of May</div>';
  const html = `${head}<p style="padding-top: 150px">${first}</p>${foot}
    <p style="break-before: page; padding-top: 140px">${rest}</p><p><br>Nobody objected.</p>`;
  await read(tab, await drawn(browser, "minutes.pdf", html, 560, 400));
  await tab.getByRole("button", { name: "Copy all" }).click();
  await expectClipboard(
    tab,
    `Minutes of May\n\n${first} ${rest}\n\nPage 1\n\nMinutes of May\n\nNobody objected.`,
  );
  await tab.locator("figure").first().locator(".word").nth(18).click();
  await tab
    .locator("figure")
    .last()
    .locator(".word")
    .nth(4)
    .click({ modifiers: ["Shift"] });
  await tab.getByRole("button", { name: "Copy selection" }).click();
  await expectClipboard(tab, "old bridge should");
});

test("a triple click on the scan selects a paragraph, and a button copies it", async ({
  browser,
}) => {
  await read(
    tab,
    await drawn(browser, "two.png", `${LINE}<br>and is due<br><br><br>Good day`, 640, 260),
  );
  const button = tab.getByRole("button", { name: "Copy selection" });
  await expect(button).toBeDisabled();
  await tab.locator("figure .word").nth(2).click({ clickCount: 3 });
  await expect(tab.locator("#editor")).toBeHidden();
  await expect(tab.locator("figure .selected")).toHaveCount(9);
  await button.click();
  await expectClipboard(tab, `${LINE} and is due`);
});

test("words are selected on the scan, corrected by keyboard and restored", async ({ browser }) => {
  await read(tab, await drawn(browser, "bill.png", LINE));
  await tab.locator("figure .word").nth(1).dragTo(tab.locator("figure .word").nth(3));
  await expect(tab.locator("figure .selected")).toHaveCount(3);
  await tab.keyboard.press("ControlOrMeta+C");
  await expectClipboard(tab, "4711 comes to");
  for (const key of ["ArrowRight", "Enter"]) await tab.keyboard.press(key);
  await expect(tab.getByRole("textbox", { name: "Word" })).toHaveValue("1,234.56");
  await tab.keyboard.type("<b>99</b>\n");
  expect((await saved(tab, "Save text")).text).toBe("Invoice 4711 comes to <b>99</b> euros\n");
  await expect(tab.locator("#text b")).toHaveCount(0);
  await tab.keyboard.press("ControlOrMeta+Z");
  expect((await saved(tab, "Save text")).text).toBe(`${LINE}\n`);
});

test("a smudged word is marked, and F8 leads to it", async ({ browser }) => {
  const html = 'Please pay <span style="filter: blur(3.2px)">8638.95</span> before Friday';
  await read(tab, await drawn(browser, "smudge.png", html));
  const marks = await tab.locator("#text mark").count();
  expect(marks).toBeGreaterThan(0);
  await expect(tab.locator("figure .doubt")).toHaveCount(marks);
  await tab.keyboard.press("F8");
  for (let count = 0; count < marks; count++) await tab.keyboard.press("Enter");
  await expect(tab.getByRole("button", { name: "Nothing to check" })).toBeDisabled();
  const other = await drawn(browser, "other.png", LINE);
  const asked = new Promise((resolve) => tab.once("dialog", (dialog) => resolve(dialog.dismiss())));
  expect(await read(tab, other)).toContain("Please pay");
  await asked;
  await saved(tab, "Save text");
  await tab.getByRole("button", { name: "It was saved" }).click();
});

for (const way of ["drop", "paste"]) {
  test(`a file comes by ${way}, and its text and name stay text`, async ({ browser }) => {
    const { buffer } = await drawn(browser, "tag.png", `&lt;h1&gt; ${way} this &lt;/h1&gt;`);
    await tab.evaluate(
      ([kind, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "<h1>name.png"));
        const drop = new DragEvent("drop", { dataTransfer: data });
        dispatchEvent(
          kind === "drop" ? drop : new ClipboardEvent("paste", { clipboardData: data }),
        );
      },
      [way, [...buffer]] as const,
    );
    expect(await done(tab)).toContain(`<h1> ${way} this`);
    await expect(tab.locator("main h1")).toHaveCount(0);
  });
}

test("each bad file gets a sentence, and the good one is read", async ({ browser }) => {
  const good = await drawn(browser, "good.png", LINE);
  const huge = Buffer.from(good.buffer);
  for (const at of [16, 20]) huge.writeUInt32BE(30_000, at);
  const blank = Buffer.from(UTIF.encodeImage(new Uint8Array(4 * 64 * 64).fill(255), 64, 64));
  const circular = Buffer.from(blank);
  circular.writeUInt32BE(8, 8 + 2 + 12 * blank.readUInt16BE(8));
  const cases = [
    ["empty.pdf", "", "is empty"],
    ["<i>notes.png", "Dear all", "is not a PDF or a supported picture"],
    ["cut.png", good.buffer.subarray(0, 60), "is damaged"],
    ["cut.pdf", "%PDF-1.7\n1 0 obj", "is damaged"],
    ["cut.tif", blank.subarray(0, 2000), "is damaged"],
    ["circular.tif", circular, "is damaged"],
    ["huge.png", huge, "is too large at 30000 × 30000"],
  ] as const;
  const files = cases.map(([name, content]) => upload(name, content));
  expect(await read(tab, ...files, upload("blank.tif", blank), good)).toBe(LINE);
  await expect(tab.locator("#notices p")).toContainText([
    ...cases.map(([name, , cause]) => `${name} ${cause}`),
    "No text was found in blank.tif",
  ]);
});

test("a locked PDF opens with its password", async ({ browser }) => {
  const pdf = await locked(await drawn(browser, "plain.pdf", "A secret letter"), "sesame");
  expect(await read(tab, pdf)).not.toContain("secret");
  await expect(tab.locator("#notices")).toContainText("locked.pdf is locked");
  await tab.keyboard.type("barley\n");
  await expect(tab.locator("#notices")).toContainText("does not open with that password");
  await tab.keyboard.type("sesame\n");
  expect(await done(tab)).toBe("A secret letter");
});

test("reading can be stopped, and the next file is read", async ({ browser }) => {
  const long = await drawn(browser, "long.pdf", LINE + SECOND_PAGE.repeat(40));
  await tab.locator("input[type=file]").setInputFiles(long);
  await tab.getByAltText("long.pdf, page 1", { exact: true }).waitFor();
  await tab.getByRole("button", { name: "Stop" }).click();
  expect(await done(tab)).toContain(LINE);
  expect(await tab.locator("figure").count()).toBeLessThan(41);
  await expect(tab.locator("#notices")).toContainText("pages may be missing");
  expect(await read(tab, await drawn(browser, "next.png", LINE))).toBe(LINE);
});

test("the policy allows no connection, even to the page's own data", async () => {
  const directive = await tab.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("data:,").then(() => resolve("allowed"), String);
      }),
  );
  expect(directive).toBe("connect-src");
});

test("in Chinese on a phone, all is translated and fits", async ({ browser }) => {
  const viewport = { width: 360, height: 640 };
  const phone = await browser.newPage({ offline: true, locale: "zh-CN", viewport });
  await start(phone);
  const texts = (await phone.locator("#app").textContent()) ?? "";
  expect(texts.replace(/Pagelift|PDF|JSON|Word|Enter|Esc|F8/g, "")).not.toMatch(/[a-z]/i);
  expect(await read(phone, upload("空.png", ""), await drawn(browser, "bill.png", LINE))).toBe(
    LINE,
  );
  await expect(phone.locator("#notices")).toContainText("空.png 是空文件");
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  expect(JSON.parse((await saved(phone, "保存 JSON")).text).pages[0].backend).toBe("cpu");
  await phone.close();
});

test("WebGPU reads alike", async ({ browser, page }) => {
  test.skip(!process.env.WEBGPU, "a software GPU takes minutes to compile the shaders");
  test.setTimeout(1_800_000);
  await start(page, "?backend=webgpu");
  await page.locator("input[type=file]").setInputFiles(await drawn(browser, "bill.png", LINE));
  await expect(page.locator("#text")).toHaveText(LINE, { timeout: 1_700_000 });
  expect(JSON.parse((await saved(page, "Save JSON")).text).pages[0].backend).toBe("webgpu");
});
