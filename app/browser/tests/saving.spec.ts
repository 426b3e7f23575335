import { expect } from "@playwright/test";
import {
  correct,
  done,
  drawn,
  edit,
  expectClipboard,
  isGuarded,
  LINE,
  read,
  SECOND_PAGE,
  saved,
  test,
  tiff,
  upload,
} from "./user";

test("copying leaves corrections unsaved", async ({ browser, tab, questions }) => {
  await read(tab, await drawn(browser, "bill.png", LINE));
  await correct(tab, 1, "4712");
  await tab.getByRole("button", { name: "Copy all" }).click();
  await expect(tab.getByRole("status")).toHaveText("Copied.");
  expect(await isGuarded(tab)).toBe(true);
  expect(await read(tab, await drawn(browser, "other.png", "Another letter"))).toContain("4712");
  expect(questions.asked).toHaveLength(1);
  const leaving = tab.waitForEvent("dialog");
  await tab.close({ runBeforeUnload: true });
  expect((await leaving).type()).toBe("beforeunload");
  expect(await done(tab)).toContain("4712");
});

test("the tab is guarded just while the text differs from what was saved", async ({
  browser,
  tab,
}) => {
  await read(tab, await drawn(browser, "bill.png", LINE));
  await correct(tab, 1, "4712");
  await tab.keyboard.press("ControlOrMeta+Z");
  expect(await isGuarded(tab)).toBe(false);
  await correct(tab, 1, "4713");
  await saved(tab, "Save text");
  await tab.getByRole("button", { name: "It was saved" }).click();
  expect(await isGuarded(tab)).toBe(false);
  await tab.keyboard.press("ControlOrMeta+Z");
  expect(await isGuarded(tab)).toBe(true);
});

test("a cancelled download leaves corrections unsaved, and so do later ones", async ({
  browser,
  tab,
}) => {
  await read(tab, await drawn(browser, "bill.png", LINE));
  await correct(tab, 1, "4712");
  tab.on("download", (download) => download.cancel());
  await tab.getByRole("button", { name: "Save text" }).click();
  await expect(tab.locator("#notices")).toContainText("Did your browser save the file?");
  expect(await isGuarded(tab)).toBe(true);
  await correct(tab, 1, "4713");
  await tab.getByRole("button", { name: "It was saved" }).click();
  expect(await isGuarded(tab)).toBe(true);
});

test("what is half typed is saved and copied too", async ({ browser, tab }) => {
  await read(tab, await drawn(browser, "bill.png", LINE));
  await edit(tab, 1);
  await tab.keyboard.type("4712");
  expect((await saved(tab, "Save text")).text).toContain("4712");
  await edit(tab, 1);
  await tab.keyboard.type("4713");
  await tab.getByRole("button", { name: "Copy all" }).click();
  await expectClipboard(tab, LINE.replace("4711", "4713"));
});

test("a part that is saved or copied during reading, or after Stop, says so", async ({
  browser,
  tab,
}) => {
  const long = await drawn(browser, "long.pdf", LINE + SECOND_PAGE.repeat(99));
  const waiting = await drawn(browser, "next.png", LINE);
  const notices = tab.locator("#notices");
  await tab.locator("input[type=file]").setInputFiles([long, waiting]);
  await tab.locator("figure").first().waitFor();
  const { name, text } = await saved(tab, "Save JSON");
  expect(name).toBe("long (incomplete).json");
  const missing = 100 - JSON.parse(text).pages.length;
  await expect(notices).toContainText("Only a part was saved");
  await expect(notices).toContainText(`long.pdf: ${missing} of 100 pages were not read`);
  await expect(notices).toContainText("next.png was not read");
  await expect(notices).toContainText("again when reading has finished");
  await tab.getByRole("button", { name: "Copy all" }).click();
  await expect(notices).toContainText("Only a part was copied");
  await expect(notices).toContainText("Only a part was saved");
  await tab.getByRole("button", { name: "Stop" }).click();
  await done(tab);
  expect((await saved(tab, "Save text")).name).toBe("long (incomplete).txt");
  await expect(notices.getByText("Only a part was saved")).not.toContainText("again when");
});

test("pages and files that failed are named as missing, until all is whole", async ({ tab }) => {
  const notices = tab.locator("#notices");
  const torn = await tiff(tab, "torn.tif", "A page", [false, true, true]);
  expect(await read(tab, torn, upload("empty.pdf", ""))).toBe("A page\n\nA page");
  expect((await saved(tab, "Save text")).name).toBe("torn (incomplete).txt");
  await expect(notices).toContainText("torn.tif: 1 of 3 pages were not read");
  await expect(notices).toContainText("empty.pdf was not read");
  for (const key of ["ControlOrMeta+A", "ControlOrMeta+C"]) await tab.keyboard.press(key);
  await expect(notices).toContainText("Only a part was copied");
  await read(tab, await tiff(tab, "whole.tif", "A page", [true]));
  expect((await saved(tab, "Save text")).name).toBe("whole.txt");
  await expect(notices.locator("p")).toHaveCount(0);
});
