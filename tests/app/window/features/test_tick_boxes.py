from tests.pages import typed_page


def test_a_click_toggles_a_tick_box(user, save):
    page = typed_page(["Send me a copy"])
    page.draw_rect((7, 23, 17, 33), width=0.7)
    user.open(save(page))
    user.click_on_scan("☐")
    assert user.page().text == "☒ Send me a copy"
    user.click_on_scan("copy")
    user.drag_on_scan("☒", "me")
    assert user.page().text == "☒ Send me a copy"
    user.press("Ctrl+Z")
    assert user.page().text == "☐ Send me a copy"
