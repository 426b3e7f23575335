import numpy as np
import pytest
import yaml
from PIL import ImageFilter

import pagelift
from pagelift._core.document.geometry import Box
from pagelift._core.models import installed
from pagelift_engine.ocr.recogniser import decode
from pagelift_models import MODELS
from tests.pages import LINES, PROSE, WORDS, html_page, picture_of, scan, typed_page, words_of

# The languages that the README names, with their letters beyond ASCII.
ALPHABETS = {
    "Catalan": "àçéèíïóòúü",
    "Croatian": "čćđšž",
    "Czech": "áčďéěíňóřšťúůýž",
    "Danish, Norwegian": "æøåé",
    "Dutch": "éëïöü",
    "Estonian": "äõöüšž",
    "Finnish, Swedish": "åäö",
    "French": "àâæçéèêëîïôœùûüÿ",
    "German": "äöüß",
    "Hungarian": "áéíóöőúüű",
    "Icelandic": "áðéíóúýþæö",
    "Italian": "àèéìòù",
    "Latvian": "āčēģīķļņšūž",
    "Lithuanian": "ąčęėįšųūž",
    "Polish": "ąćęłńóśźż",
    "Portuguese": "áâãàçéêíóôõú",
    "Romanian": "ăâîșț",
    "Slovak": "áäčďéíĺľňóôŕšťúýž",
    "Slovene": "čšž",
    "Spanish": "áéíñóúü¿",
    "Turkish": "çğıİöşü",
    "Chinese": "这们发国這們發國，。",
    "Japanese": "あがぱんっアヴーッ働峠駅円「」",
}


@pytest.fixture(scope="module")
def dictionary():
    settings = yaml.safe_load(installed.load(MODELS["small-recogniser"].settings))
    return set(settings["PostProcess"]["character_dict"])


@pytest.mark.parametrize("language", ALPHABETS)
def test_the_dictionary_has_each_language_that_is_claimed(dictionary, language):
    assert set(ALPHABETS[language] + ALPHABETS[language].upper()) - dictionary == set()


def test_the_dictionary_lacks_what_the_docs_say_it_lacks(dictionary):
    assert not set("ệộữ„¡ẞд한ع") & dictionary


def test_ctc_merges_repeats_unless_a_blank_parts_them():
    classes = np.array([[best, 2 - best] for best in (0, 1, 1, 0, 1, 2)])
    reading = decode(classes, np.tile([0.8, 0.0], (6, 1)), ["", "a", "b"], float)
    assert [(c.text, c.position) for c in reading.characters] == [("a", 2), ("a", 4.5), ("b", 5.5)]


def test_each_word_has_its_box_and_confidence(read):
    typed = typed_page()
    page = read(picture_of(typed, dpi=144))
    assert [line.text for line in page.lines] == list(LINES)
    for word, truth in zip(page.words, typed.get_text("words"), strict=True):
        expected = Box(*(2 * edge for edge in truth[:4]))
        assert (word.box.left, word.box.right) == pytest.approx(expected[::2], abs=6)
        assert word.box.y == pytest.approx(expected.y, abs=5)
        assert 0.5 < word.confidence <= 1


def test_languages_mix_on_a_page(read):
    lines = [
        "Grüße aus München",
        "Le reçu est déjà prêt",
        "Zażółć gęślą jaźń",
        "今天天气很好",
        "これは日本語です",
    ]
    page = read(picture_of(html_page("<br>".join(lines), css="* {line-height: 1.8}"), dpi=200))
    assert [line.text for line in page.lines] == lines


@pytest.mark.parametrize("dpi", [60, 100, 600, 1200])
def test_any_size_of_text(read, dpi):
    assert words_of(read(scan(dpi=dpi))) == WORDS


def test_a_line_longer_than_the_recogniser_takes(read):
    text = f"{PROSE} {PROSE}"
    assert read(picture_of(typed_page([text], size=(1900, 50)))).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Договор аренды заключён между сторонами в Москве.",
        "يولد جميع الناس أحرارا متساوين في الكرامة والحقوق",
        "모든 권력은 국민으로부터 나온다",
    ],
    ids=["Cyrillic", "Arabic", "Korean"],
)
@pytest.mark.parametrize("lines", [1, 4])
def test_a_script_that_cannot_be_read_gets_a_warning(read, text, lines):
    page = read(picture_of(html_page(f"<p>{text}</p>" * lines)))
    assert (page.warnings, page.languages) == (("read-poorly", "other-script"), ())


@pytest.mark.parametrize("blur", [3.6, 3.8, 4.1])
def test_a_blurred_page_is_not_said_to_be_in_another_script(read, blur):
    image = picture_of(html_page(f"<p>{PROSE}</p>" * 3)).filter(ImageFilter.GaussianBlur(blur))
    assert read(image).warnings == ("read-poorly",)


def test_a_page_that_is_only_soft_is_still_said_to_be_in_another_script(read):
    page = html_page(f"<p>{'Договор аренды заключён между сторонами в Москве. ' * 4}</p>" * 3)
    assert "other-script" in read(picture_of(page).filter(ImageFilter.GaussianBlur(1.5))).warnings


def test_a_blank_page_says_so(read):
    page = read(scan([]))
    assert (page.text, page.warnings) == ("", ("no-text",))


def test_onnxruntime_leaves_no_telemetry_identifier(tmp_path, monkeypatch, save):
    user = tmp_path / "user"
    user.mkdir()
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(user))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    assert pagelift.read(save(scan())).text.split() == WORDS
    assert list(user.iterdir()) == []


def test_a_number_stamped_sideways_is_one_line(read):
    page = typed_page(size=(320, 200))
    page.insert_text((295, 80), "82254765", fontsize=20, fontname="cour", rotate=270)
    assert "82254765" in [line.text for line in read(picture_of(page, dpi=90)).lines]
