"""The language of the interface."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from pagelift_resources import TRANSLATIONS

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}


def chosen_language(setting: str, system: QLocale) -> str:
    """The first of the system's languages that Pagelift has, unless the user chose one."""
    if setting in LANGUAGES:
        return setting
    for locale in map(QLocale, system.uiLanguages()):
        if locale.language() == QLocale.Language.Chinese:
            return "zh_CN"
        if locale.language() == QLocale.Language.English:
            break
    return "en"


def install_language(application: QCoreApplication, language: str) -> list[QTranslator]:
    """Ours, and Qt's own for its file dialogs and standard buttons."""
    folders = {
        "pagelift": str(TRANSLATIONS),
        "qtbase": QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath),
    }
    installed = []
    for name, folder in folders.items() if language != "en" else ():
        translator = QTranslator(application)
        if translator.load(f"{name}_{language}", folder):
            application.installTranslator(translator)
            installed.append(translator)
    return installed
