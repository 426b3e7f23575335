/** Saving and copying the text, with a warning whenever pages are missing from it. */

import { toJson } from "../document/json";
import { pageText } from "../document/page";
import { byId, download, isField } from "./dom";
import { notice, say } from "./notices";
import type { OpenFile } from "./open_document";
import type { PageView } from "./page_view";
import { tr } from "./texts";
import type { Workspace } from "./workspace";

type Warning = "Only a part was saved." | "Only a part was copied.";

export const selectAll = () => getSelection()?.selectAllChildren(byId("text"));

const isWhole = ({ pageCount, views }: OpenFile) => pageCount > 0 && views.length === pageCount;
const textOf = (views: PageView[]) =>
  views
    .map(({ page }) => pageText(page))
    .filter(Boolean)
    .join("\n\n");

function gapIn({ file: { name }, pageCount: total, views }: OpenFile): string {
  if (!views.length) return tr("{name} was not read, so its text is missing.", { name });
  const values = { name, count: total - views.length, total };
  return tr("{name}: {count} of {total} pages were not read, so their text is missing.", values);
}

export class Exporter {
  private readonly warnings = new Map<Warning, HTMLElement>();

  constructor(private readonly workspace: Workspace) {
    addEventListener("copy", (event) => this.copySelected(event));
  }

  saveText(): void {
    this.save("txt", "text/plain", (_, views) => `${textOf(views)}\n`);
  }

  saveJson(): void {
    this.save("json", "application/json", toJson);
  }

  /** This does not count as saving, since the next copy overwrites the clipboard. */
  async copyAll(): Promise<void> {
    this.workspace.proofreader.finish();
    const copying = navigator.clipboard.writeText(textOf(this.workspace.shown.views));
    const warning = this.warnOfGaps("Only a part was copied."); // before another page arrives
    try {
      await copying;
      say(tr("Copied."));
    } catch {
      warning?.remove();
      selectAll();
      say(tr("The browser did not allow copying. The text is selected; press Ctrl+C."));
    }
  }

  private copySelected(event: ClipboardEvent): void {
    const selected = getSelection();
    if (!selected || !byId("text").contains(selected.anchorNode) || isField(event.target)) return;
    // Plain text, or the marks of doubt would be pasted too.
    event.clipboardData?.setData("text/plain", selected.getRangeAt(0).toString().trim());
    event.preventDefault();
    const { all } = this.workspace.selection;
    if (all.every(({ span }) => selected.containsNode(span, true)))
      this.warnOfGaps("Only a part was copied.");
  }

  /** One file for each that has pages. That of a part says so in its name. */
  private save(
    extension: string,
    type: string,
    content: (name: string, views: PageView[]) => string,
  ): void {
    const { proofreader, shown } = this.workspace;
    if (!shown.views.length) return;
    proofreader.finish();
    for (const own of shown.files.filter(({ views }) => views.length)) {
      const stem = own.file.name.replace(/(?<=.)\.[^.]*$/, "");
      const name = isWhole(own) ? stem : tr("{name} (incomplete)", { name: stem });
      download(`${name}.${extension}`, content(own.file.name, own.views), type);
    }
    for (const view of shown.views) view.saved = view.page;
    this.warnOfGaps("Only a part was saved.");
  }

  /** The notice outlasts the reading, until the next save or copy takes its place. */
  private warnOfGaps(warning: Warning): HTMLElement | undefined {
    const { files, isReading, notices } = this.workspace.shown;
    this.warnings.get(warning)?.remove();
    const gaps = files.filter((own) => !isWhole(own)).map(gapIn);
    if (!gaps.length) return undefined;
    const remedy = isReading ? [tr("Try again when reading has finished.")] : [];
    const shown = notice([tr(warning), ...gaps, ...remedy].join(" "));
    this.warnings.set(warning, shown);
    notices.append(shown);
    shown.scrollIntoView({ block: "nearest" });
    return shown;
  }
}
