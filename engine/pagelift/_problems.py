"""Failures as users meet them. They cross processes as a code and values; front ends word them."""

from enum import StrEnum

from msgspec import Struct


class Code(StrEnum):
    NOT_FOUND = "not-found"
    UNREADABLE = "unreadable"
    EMPTY = "empty"
    FOREIGN = "foreign"
    DAMAGED = "damaged"
    PASSWORD_NEEDED = "password-needed"
    PASSWORD_WRONG = "password-wrong"
    FILE_TOO_LARGE = "file-too-large"
    TOO_MANY_PAGES = "too-many-pages"
    TOO_MANY_PIXELS = "too-many-pixels"
    NO_SUCH_PAGE = "no-such-page"
    NO_SCANS_IN_FOLDER = "no-scans-in-folder"
    OUT_OF_MEMORY = "out-of-memory"
    ENGINE_STOPPED = "engine-stopped"
    UNEXPECTED = "unexpected"
    CANNOT_WRITE = "cannot-write"
    WOULD_OVERWRITE_INPUT = "would-overwrite-input"
    REPLACED = "replaced"
    CANNOT_KEEP = "cannot-keep"
    STORE_DAMAGED = "store-damaged"
    STORE_IS_NEWER = "store-is-newer"
    STORED_PAGES_DAMAGED = "stored-pages-damaged"
    COPY_DAMAGED = "copy-damaged"
    COPY_IS_NEWER = "copy-is-newer"
    SIGNATURE_LOST = "signature-lost"
    BAD_TEMPLATE = "bad-template"
    TEMPLATE_IS_NEWER = "template-is-newer"
    NO_TABLES = "no-tables"
    BACKEND_UNAVAILABLE = "backend-unavailable"
    NO_SUCH_DEVICE = "no-such-device"
    PROVIDER_MISSING = "provider-missing"
    DEVICE_FAILED = "device-failed"
    FELL_BACK_TO_CPU = "fell-back-to-cpu"
    END_TO_END_MISSING = "end-to-end-missing"
    END_TO_END_STANDS_IN = "end-to-end-stands-in"
    NOTHING_IN_REGION = "nothing-in-region"
    MODELS_MISSING = "models-missing"
    DOWNLOAD_FORBIDDEN = "download-forbidden"
    DOWNLOAD_FAILED = "download-failed"
    DOWNLOAD_CORRUPT = "download-corrupt"
    MODELS_NOT_IN_FOLDER = "models-not-in-folder"


UNAVAILABLE = frozenset(
    {
        Code.BACKEND_UNAVAILABLE,
        Code.NO_SUCH_DEVICE,
        Code.PROVIDER_MISSING,
        Code.DEVICE_FAILED,
        Code.END_TO_END_MISSING,
        Code.MODELS_MISSING,
    }
)
"""Problems of the backend rather than the page: the next page would fail in the same way."""


class Problem(Struct, frozen=True):
    code: Code
    values: dict[str, str] = {}


class ProblemError(Exception):
    """Carries a problem to where it can be worded."""

    def __init__(self, code: Code, **values: object) -> None:
        super().__init__(code)
        self.problem = Problem(code, {key: str(value) for key, value in values.items()})


class PageliftError(Exception):
    """Reading failed. The message is for people; `code` names the cause for programs."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


class CancelledError(Exception):
    """The work was called off."""
