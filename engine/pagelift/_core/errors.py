"""Failures as users meet them. They cross processes as a code and values; front ends word them."""

from collections.abc import Callable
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
    NO_SCANS_INSIDE = "no-scans-inside"
    MEMBERS_PASSED_OVER = "members-passed-over"
    SEVERAL_DOCUMENTS = "several-documents"
    ARCHIVE_LOCKED = "archive-locked"
    PACKING_UNKNOWN = "packing-unknown"
    PORTFOLIO_CLOSED = "portfolio-closed"
    MAIL_TOO_LARGE = "mail-too-large"
    MEMBER_TOO_LARGE = "member-too-large"
    UNPACKS_TOO_LARGE = "unpacks-too-large"
    TOO_MANY_MEMBERS = "too-many-members"
    NESTED_TOO_DEEPLY = "nested-too-deeply"
    NOT_A_WORD_FILE = "not-a-word-file"
    WORD_FORMAT_OLD = "word-format-old"
    WORD_FILE_LOCKED = "word-file-locked"
    WORD_FILE_DAMAGED = "word-file-damaged"
    WORD_FILE_TOO_LARGE = "word-file-too-large"
    WORD_FILE_UNMERGED = "word-file-unmerged"
    FOLDER_GONE = "folder-gone"
    WATCHED_ELSEWHERE = "watched-elsewhere"
    OUT_OF_MEMORY = "out-of-memory"
    ENGINE_STOPPED = "engine-stopped"
    RUNTIME_MISSING = "runtime-missing"
    UNEXPECTED = "unexpected"
    EXPORT_FAILED = "export-failed"
    CANNOT_WRITE = "cannot-write"
    IN_USE = "in-use"
    WOULD_OVERWRITE_INPUT = "would-overwrite-input"
    WOULD_OVERWRITE_TEMPLATE = "would-overwrite-template"
    KEPT_ASIDE = "kept-aside"
    KEPT_UNREDACTED = "kept-unredacted"
    LEFT_IN_PLACE = "left-in-place"
    EARLIER_RESULT_KEPT = "earlier-result-kept"
    REPLACED = "replaced"
    CANNOT_KEEP = "cannot-keep"
    STORE_DAMAGED = "store-damaged"
    STORE_IS_NEWER = "store-is-newer"
    STORED_PAGES_DAMAGED = "stored-pages-damaged"
    CORRECTIONS_USED = "corrections-used"
    CORRECTIONS_UNREADABLE = "corrections-unreadable"
    FOREIGN_TO_COMPARE = "foreign-to-compare"
    SEVERAL_TO_COMPARE = "several-to-compare"
    COPY_DAMAGED = "copy-damaged"
    COPY_IS_NEWER = "copy-is-newer"
    PICTURES_LEFT_OUT = "pictures-left-out"
    SIGNATURE_LOST = "signature-lost"
    TAGS_LOST = "tags-lost"
    NOTHING_TO_REDACT = "nothing-to-redact"
    NEAR_MATCHES_REDACTED = "near-matches-redacted"
    NEAR_MATCHES_LEFT = "near-matches-left"
    UNREAD_NOT_REDACTED = "unread-not-redacted"
    PAGE_NOT_REDACTED = "page-not-redacted"
    TEXT_STILL_THERE = "text-still-there"
    NAME_NOT_REDACTED = "name-not-redacted"
    REDACTION_FAILED = "redaction-failed"
    PDFA_MADE_PICTURES = "pdfa-made-pictures"
    PDFA_LOST_ATTACHMENTS = "pdfa-lost-attachments"
    PDFA_LOST_COMMENTS = "pdfa-lost-comments"
    PDFA_LOST_PROTECTION = "pdfa-lost-protection"
    PRINTER_REFUSED = "printer-refused"
    BAD_TEMPLATE = "bad-template"
    TEMPLATE_IS_NEWER = "template-is-newer"
    NOT_THE_FORM = "not-the-form"
    UNLIKE_FIRST_PAGE = "unlike-first-page"
    MORE_FORMS = "more-forms"
    DOUBTFUL_VALUES = "doubtful-values"
    DUPLICATE_INVOICE = "duplicate-invoice"
    NAME_PART_UNKNOWN = "name-part-unknown"
    NAME_LACKS_PARTS = "name-lacks-parts"
    NAME_LEAVES_FOLDER = "name-leaves-folder"
    NAME_CHARACTER_UNFIT = "name-character-unfit"
    NAME_HAS_ENDING = "name-has-ending"
    NAME_TOO_LONG = "name-too-long"
    NAME_PART_MISSING = "name-part-missing"
    NAME_PART_DOUBTFUL = "name-part-doubtful"
    NAME_PART_HIDDEN = "name-part-hidden"
    NAME_FROM_SOME_PAGES = "name-from-some-pages"
    NO_ITEMS = "no-items"
    ITEMS_DO_NOT_ADD_UP = "items-do-not-add-up"
    ITEMS_UNCHECKED = "items-unchecked"
    DOUBTFUL_ITEMS = "doubtful-items"
    ONLY_BLANK_PAGES = "only-blank-pages"
    BLANK_PAGES_DROPPED = "blank-pages-dropped"
    SEPARATORS_DROPPED = "separators-dropped"
    NO_TABLES = "no-tables"
    NO_TRANSACTIONS = "no-transactions"
    STATEMENT_UNBALANCED = "statement-unbalanced"
    STATEMENT_PAGE_MISSING = "statement-page-missing"
    STATEMENT_END_MISSING = "statement-end-missing"
    STATEMENT_PAGE_DOUBLED = "statement-page-doubled"
    STATEMENT_PAGES_SWAPPED = "statement-pages-swapped"
    STATEMENT_UNCHECKED = "statement-unchecked"
    STATEMENT_LACKS_DATES = "statement-lacks-dates"
    STATEMENT_LACKS_CURRENCY = "statement-lacks-currency"
    STATEMENT_LACKS_ACCOUNT = "statement-lacks-account"
    STATEMENT_LACKS_BALANCES = "statement-lacks-balances"
    DOUBTFUL_ENTRIES = "doubtful-entries"
    NOT_JOINED_COLUMNS = "not-joined-columns"
    NOT_JOINED_HEADER = "not-joined-header"
    NOT_JOINED_TEXT = "not-joined-text"
    TABLE_PAGE_MISSING = "table-page-missing"
    UNREAD_INK = "unread-ink"
    DOUBTFUL_CELLS = "doubtful-cells"
    DOUBTFUL_GRIDS = "doubtful-grids"
    ODD_PAGES_CHOSEN = "odd-pages-chosen"
    ODD_PAGE_COUNT = "odd-page-count"
    BACKS_MISCOUNTED = "backs-miscounted"
    NO_SCANNER = "no-scanner"
    SCANNER_SEARCH_FAILED = "scanner-search-failed"
    SCANNING_ELSEWHERE = "scanning-elsewhere"
    SANE_MISSING = "sane-missing"
    SCANNER_UNREACHABLE = "scanner-unreachable"
    SCANNER_DENIED = "scanner-denied"
    SCANNER_BUSY = "scanner-busy"
    NO_PAPER = "no-paper"
    PAPER_JAM = "paper-jam"
    BACK_NOT_SCANNED = "back-not-scanned"
    COVER_OPEN = "cover-open"
    NO_GLASS = "no-glass"
    NO_FEEDER = "no-feeder"
    NO_DUPLEX = "no-duplex"
    SCANNER_FAILED = "scanner-failed"
    DRIVER_STOPPED = "driver-stopped"
    BACKEND_UNAVAILABLE = "backend-unavailable"
    NO_SUCH_DEVICE = "no-such-device"
    PROVIDER_MISSING = "provider-missing"
    DEVICE_FAILED = "device-failed"
    FELL_BACK_TO_CPU = "fell-back-to-cpu"
    END_TO_END_MISSING = "end-to-end-missing"
    BUILT_IN_ONLY = "built-in-only"
    NOTHING_IN_REGION = "nothing-in-region"
    MODELS_MISSING = "models-missing"
    LANGUAGE_MISSING = "language-missing"
    CLUSTER_NOT_INSTALLED = "cluster-not-installed"
    CLUSTER_FAILED = "cluster-failed"
    CLUSTER_UNENCRYPTED = "cluster-unencrypted"
    CLUSTER_LACKS_KEYS = "cluster-lacks-keys"
    WORKER_LACKS_MODELS = "worker-lacks-models"
    DOWNLOAD_FORBIDDEN = "download-forbidden"
    DOWNLOAD_FAILED = "download-failed"
    DOWNLOAD_CORRUPT = "download-corrupt"
    DOWNLOAD_WAITING = "download-waiting"
    DOWNLOAD_LIMITED = "download-limited"
    MODELS_NOT_IN_FOLDER = "models-not-in-folder"


UNAVAILABLE = frozenset(
    {
        Code.RUNTIME_MISSING,
        Code.BACKEND_UNAVAILABLE,
        Code.NO_SUCH_DEVICE,
        Code.PROVIDER_MISSING,
        Code.DEVICE_FAILED,
        Code.END_TO_END_MISSING,
        Code.MODELS_MISSING,
        Code.CLUSTER_NOT_INSTALLED,
        Code.CLUSTER_FAILED,
        Code.CLUSTER_UNENCRYPTED,
        Code.CLUSTER_LACKS_KEYS,
        Code.WORKER_LACKS_MODELS,
    }
)
"""Problems of the backend rather than the page: the next page would fail in the same way."""


class Problem(Struct, frozen=True):
    code: Code
    values: dict[str, str] = {}


Tell = Callable[[Problem], object]
"""Passes on something that the user should know, while the work goes on."""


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
