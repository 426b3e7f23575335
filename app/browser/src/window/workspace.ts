/** Which document is shown. New files take its place only once one of them has given text. */

import { notice, say } from "./notices";
import { OpenDocument, type Owner } from "./open_document";
import type { PageView } from "./page_view";
import { Proofreader } from "./proofreader";
import { WordSelection } from "./selection";
import { tr } from "./texts";

export class Workspace {
  shown: OpenDocument;
  readonly selection = new WordSelection(() => this.shown.views);
  readonly proofreader: Proofreader;
  /** The latest files, until they take the place of those that are shown. */
  private offered?: OpenDocument;
  private readonly owner: Owner;

  constructor(private readonly onChange: () => void) {
    this.proofreader = new Proofreader(this.selection, onChange);
    this.owner = {
      onPage: (source, view, file) => this.takePage(source, view, file),
      onChange: () => {
        if (!this.isBusy) say(tr("Pages read: {count}", { count: this.shown.views.length }));
        onChange();
      },
    };
    this.shown = new OpenDocument([], this.owner);
  }

  get isBusy(): boolean {
    return this.shown.isReading || Boolean(this.offered?.isReading);
  }

  get hasUnsavedWork(): boolean {
    return this.proofreader.isTyping || this.shown.views.some((view) => view.page !== view.saved);
  }

  open(files: File[]): void {
    if (!files.length) return;
    this.offered?.close();
    this.offered = new OpenDocument(files, this.owner);
    say(tr("Opening {name}…", { name: files[0].name }));
    this.onChange();
  }

  stop(): void {
    this.offered?.stop();
    if (!this.shown.isReading) return;
    this.shown.stop();
    this.shown.notices.append(
      notice(
        tr("Reading was stopped, so pages may be missing; open the files again to read them all."),
      ),
    );
  }

  private takePage(source: OpenDocument, view: PageView, file: File): void {
    // A photo or a damaged PDF may well give pages, but no words that are worth the loss.
    const isWorthIt = view.words.length || !(this.shown.isReading || this.selection.all.length);
    if (source === this.shown) view.attach();
    else if (isWorthIt) this.replaceWith(source, file);
    this.onChange();
  }

  private replaceWith(next: OpenDocument, { name }: File): void {
    const question = tr("Your corrections have not been saved. Discard them and open {name}?", {
      name,
    });
    this.offered = undefined;
    if (this.hasUnsavedWork && !confirm(question)) {
      next.close();
      return;
    }
    this.proofreader.reset();
    this.shown.close();
    this.shown = next;
    for (const view of next.views) view.attach();
  }
}
