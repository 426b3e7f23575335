from pagelift_app.window.features.export.export_dialog import ExportDialog
from tests.drawing import numbered_pages


def test_an_export_can_leave_out_headers(user, save, tmp_path):
    user.open(save(numbered_pages()))
    assert "Ward v. Hale" in user.export("txt", tmp_path / "whole.txt").read_text("utf-8")
    user.press("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    dialog.no_headers.click()
    dialog.reject()
    assert "Ward v. Hale" not in user.export("txt", tmp_path / "body.txt").read_text("utf-8")
