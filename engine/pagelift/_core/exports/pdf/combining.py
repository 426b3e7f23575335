"""Appending one PDF to another, with what PyMuPDF would leave behind."""

from itertools import count

import pymupdf
from pymupdf import mupdf


def append_pdf(whole: pymupdf.Document, part: pymupdf.Document) -> None:
    first_page, first_object = whole.page_count, whole.xref_length()
    bookmarks = whole.get_toc() if first_page else []
    whole.insert_pdf(part)
    if own := part.get_toc():
        shifted = (
            [level, title, page + first_page if page > 0 else page] for level, title, page in own
        )
        whole.set_toc([*bookmarks, *shifted])
    if layers := part.get_ocgs():
        hidden = {layer["name"] for layer in layers.values() if not layer["on"]}
        _declare_layers(whole, range(first_object, whole.xref_length()), hidden)
    _add_attachments(pymupdf._as_pdf_document(whole), pymupdf._as_pdf_document(part))


def _add_attachments(whole: mupdf.PdfDocument, part: mupdf.PdfDocument) -> None:
    """Two of one name both stay, since the name that a viewer shows is not their key."""
    if not (added := _attachments(part)):
        return
    files, graft = _attachments(whole), mupdf.pdf_new_graft_map(whole)
    for key, file in added.items():
        keys = (key if number == 1 else f"{key} ({number})" for number in count(1))
        files[next(own for own in keys if own not in files)] = graft.pdf_graft_mapped_object(file)
    listing = mupdf.pdf_new_array(whole, 2 * len(files))
    for key in sorted(files):
        mupdf.pdf_array_push(listing, mupdf.pdf_new_text_string(key))
        mupdf.pdf_array_push(listing, files[key])
    mupdf.pdf_dict_putp(mupdf.pdf_trailer(whole), "Root/Names/EmbeddedFiles/Names", listing)


def _attachments(document: mupdf.PdfDocument) -> dict[str, mupdf.PdfObj]:
    """PyMuPDF's own list misses those in a tree of more than one level."""
    tree = mupdf.pdf_load_name_tree(document, mupdf.pdf_new_name("EmbeddedFiles"))
    return {
        mupdf.pdf_to_name(mupdf.pdf_dict_get_key(tree, n)): mupdf.pdf_dict_get_val(tree, n)
        for n in range(mupdf.pdf_dict_len(tree))
    }


def _declare_layers(whole: pymupdf.Document, objects: range, hidden: set[str]) -> None:
    """A layer that the catalogue does not list as off is shown."""
    layers = [xref for xref in objects if whole.xref_get_key(xref, "Type")[1] == "/OCG"]
    off = [xref for xref in layers if whole.xref_get_key(xref, "Name")[1] in hidden]
    for key, added in (("OCGs", layers), ("D/OFF", off)):
        kind, listed = whole.xref_get_key(whole.pdf_catalog(), f"OCProperties/{key}")
        references = (listed[1:-1] if kind == "array" else "") + "".join(f" {x} 0 R" for x in added)
        whole.xref_set_key(whole.pdf_catalog(), f"OCProperties/{key}", f"[{references}]")
