"""Exporting what is stored of a file that has changed or is gone."""

from pagelift._core.storage.store import DocumentIdentity, Store
from pagelift_app.window.features.export.exporter import Exporter
from pagelift_app.window.session.background import TaskRunner
from pagelift_app.window.session.notifier import Notifier
from pagelift_app.window.session.open_document import OpenDocument, OpenSource


def export_stored(
    store: Store,
    tasks: TaskRunner,
    notifier: Notifier,
    exporter: Exporter,
    stored: DocumentIdentity,
) -> None:
    """A searchable PDF needs the scan too, and is refused if that is no longer the same."""

    def load() -> OpenDocument:
        source = OpenSource.stored_as(stored)
        for record in store.load(stored.digest)[0]:
            for open_page in source.pages_showing(record.page.number):
                open_page.set_record(record)
        return OpenDocument(source, tuple(source.pages))

    tasks.run(load, exporter.offer_formats, notifier.report)
