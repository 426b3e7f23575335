"""The sentences for problems and warnings, shared by every front end."""

from collections.abc import Callable

from pagelift._core.document.page import PageWarning
from pagelift._core.errors import Code, Problem

Translate = Callable[[str], str]


def QT_TRANSLATE_NOOP(context: str, text: str) -> str:
    """Mark a text for Qt's translation tools, which look for this name, without loading Qt."""
    return text


_SENTENCES: dict[Code | PageWarning, str] = {
    Code.NOT_FOUND: QT_TRANSLATE_NOOP(
        "Problem", "{name} was not found; check its name and whether it was moved."
    ),
    Code.UNREADABLE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} cannot be opened ({reason}); check that you have permission and that no other "
        "program is using it.",
    ),
    Code.EMPTY: QT_TRANSLATE_NOOP("Problem", "{name} is empty; scan or copy it again."),
    Code.FOREIGN: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is not a PDF or a supported picture; save it as PDF, PNG, JPEG or TIFF.",
    ),
    Code.DAMAGED: QT_TRANSLATE_NOOP(
        "Problem", "{name} is damaged or incomplete; scan, copy or download it again."
    ),
    Code.PASSWORD_NEEDED: QT_TRANSLATE_NOOP(
        "Problem", "{name} is locked with a password; enter the password to read it."
    ),
    Code.PASSWORD_WRONG: QT_TRANSLATE_NOOP(
        "Problem", "{name} does not open with that password; check it and try again."
    ),
    Code.FILE_TOO_LARGE: QT_TRANSLATE_NOOP(
        "Problem", "{name} is larger than the limit of {limit} GB; split it into smaller files."
    ),
    Code.TOO_MANY_PAGES: QT_TRANSLATE_NOOP(
        "Problem", "{name} has more than the limit of {limit} pages; split it into smaller files."
    ),
    Code.TOO_MANY_PIXELS: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is too large at {width} × {height} pixels (the limit is {limit} million); "
        "scan or save it at a lower resolution.",
    ),
    Code.NO_SUCH_PAGE: QT_TRANSLATE_NOOP(
        "Problem", "{name} has no page {page}; its last page is {last}."
    ),
    Code.NO_SCANS_IN_FOLDER: QT_TRANSLATE_NOOP(
        "Problem", "{name} contains no PDFs or pictures; choose another folder."
    ),
    Code.NO_SCANS_INSIDE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} has no PDF or picture attached or inside; to read something else in it, such as "
        "the text of an email, save that as a PDF.",
    ),
    Code.MEMBERS_PASSED_OVER: QT_TRANSLATE_NOOP(
        "Problem",
        "Files in {container} that were not read, as they are neither PDFs nor pictures: {files}; "
        "save any that you need as PDF.",
    ),
    Code.SEVERAL_DOCUMENTS: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} contains other documents ({count}); read them one by one, as "
        "“pagelift.documents_in” lists them.",
    ),
    Code.ARCHIVE_LOCKED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was zipped with a password; extract it with that password, and open the files.",
    ),
    Code.PACKING_UNKNOWN: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} uses a compression method that is not supported; extract it, and open the files.",
    ),
    Code.PORTFOLIO_CLOSED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is a PDF portfolio that is protected or damaged; save its files with a PDF "
        "reader, and open those.",
    ),
    Code.MAIL_TOO_LARGE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is larger than the limit of {limit} MB for an email; save its attachments, and "
        "open those.",
    ),
    Code.MEMBER_TOO_LARGE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is larger than the limit of {limit} MB for a zipped or attached file; extract it, "
        "and open it.",
    ),
    Code.UNPACKS_TOO_LARGE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} would extract to more than the limit of {limit} GB; extract what you need, and "
        "open that.",
    ),
    Code.TOO_MANY_MEMBERS: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} contains more than the limit of {limit} files; extract it, and open the folder.",
    ),
    Code.NESTED_TOO_DEEPLY: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} has emails or ZIP files inside one another, more than the limit of {limit} deep; "
        "extract it, and open the files.",
    ),
    Code.NOT_A_WORD_FILE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is not a Word document, despite its name; open it in the program that made it, and "
        "save it as .docx or PDF.",
    ),
    Code.WORD_FORMAT_OLD: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is in an older format, such as .doc or RTF; open it in Word, and save it as .docx "
        "or PDF.",
    ),
    Code.WORD_FILE_LOCKED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is protected with a password; open it in Word, and save a copy without the "
        "password.",
    ),
    Code.WORD_FILE_DAMAGED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is damaged or incomplete; copy or download it again, or open it in Word and save "
        "it again.",
    ),
    Code.WORD_FILE_TOO_LARGE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is too long or too intricate to compare; save the part that you need as a Word "
        "file or a PDF of its own.",
    ),
    Code.WORD_FILE_UNMERGED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} has text from another file inside it that only Word can show; open it in Word, and "
        "save it again.",
    ),
    Code.FOLDER_GONE: QT_TRANSLATE_NOOP(
        "Problem",
        "The watched folder {path} cannot be reached; check its drive or connection, and watching "
        "will continue when it is back.",
    ),
    Code.WATCHED_ELSEWHERE: QT_TRANSLATE_NOOP(
        "Problem",
        "Another Pagelift is watching {path} for the same results; this one takes over when that "
        "one stops.",
    ),
    Code.OUT_OF_MEMORY: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} needs more memory than is free; close other programs or scan it at a lower "
        "resolution.",
    ),
    Code.ENGINE_STOPPED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} could not be read because the reader stopped twice; close other programs to free "
        "memory, or run “pagelift doctor”.",
    ),
    Code.RUNTIME_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "Windows could not load {library}, which needs Microsoft’s Visual C++ runtime; install the "
        "latest from https://aka.ms/vs/17/release/vc_redist.x64.exe and start Pagelift again.",
    ),
    Code.UNEXPECTED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} could not be read because of a fault in Pagelift ({reason}); please report it.",
    ),
    Code.EXPORT_FAILED: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} could not be written because of a fault in Pagelift ({reason}); choose another "
        "format, and please report it.",
    ),
    Code.CANNOT_WRITE: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} could not be written ({reason}); check that you have permission and enough disk "
        "space, or choose another folder.",
    ),
    Code.IN_USE: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} is open in another program, such as Excel, and was left as it is; close it there "
        "and try again.",
    ),
    Code.WOULD_OVERWRITE_INPUT: QT_TRANSLATE_NOOP(
        "Problem", "{path} is one of the files being read and was left as it is; save elsewhere."
    ),
    Code.WOULD_OVERWRITE_TEMPLATE: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} is a template and was left as it is; choose another folder for the results.",
    ),
    Code.KEPT_ASIDE: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} already existed and may contain your own changes, so it was kept as {aside}.",
    ),
    Code.KEPT_UNREDACTED: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} already existed, so it was kept as {aside}; nothing is blacked out in that file, "
        "so do not share it.",
    ),
    Code.LEFT_IN_PLACE: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} is not part of the new result, and was left as it is because it may contain your "
        "own changes.",
    ),
    Code.EARLIER_RESULT_KEPT: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was read only in part, so {path} was left as it is and the new result is named "
        "{incomplete}.",
    ),
    Code.REPLACED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was replaced or changed after its reading began; open or read it again.",
    ),
    Code.CANNOT_KEEP: QT_TRANSLATE_NOOP(
        "Problem",
        "Your work could not be saved in {path} ({reason}), so keep this window open; free some "
        "space, or use “Save a Copy”.",
    ),
    Code.STORE_DAMAGED: QT_TRANSLATE_NOOP(
        "Problem",
        "The stored results were damaged, so check your corrections: everything readable was "
        "recovered, and the old file is kept as {path}.",
    ),
    Code.STORE_IS_NEWER: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} was written by a newer Pagelift and was left as it is, so nothing is stored; "
        "update Pagelift, or use “Save a Copy”.",
    ),
    Code.STORED_PAGES_DAMAGED: QT_TRANSLATE_NOOP(
        "Problem",
        "{count} of the stored pages of {name} were damaged and are read again; check them.",
    ),
    Code.CORRECTIONS_USED: QT_TRANSLATE_NOOP(
        "Problem", "{name} is compared with your stored corrections (corrected pages: {count})."
    ),
    Code.CORRECTIONS_UNREADABLE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} may have corrections in {path}, which cannot be opened ({reason}); check that the "
        "folder can be written and has space, and try again.",
    ),
    Code.FOREIGN_TO_COMPARE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is not a PDF, a Word file or a supported picture; save it as PDF or DOCX.",
    ),
    Code.SEVERAL_TO_COMPARE: QT_TRANSLATE_NOOP(
        "Problem", "{name} contains several documents; name the one to compare, as in “{path}”."
    ),
    Code.COPY_DAMAGED: QT_TRANSLATE_NOOP(
        "Problem", "{name} is damaged or incomplete and was left as it is; ask for the copy again."
    ),
    Code.COPY_IS_NEWER: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was saved by a newer Pagelift and was left as it is; update Pagelift to open it.",
    ),
    Code.NOT_JOINED_COLUMNS: QT_TRANSLATE_NOOP(
        "Problem",
        "The table on page {pages} of {name} was not joined to the one before, because "
        "its columns differ; give both the same columns to have them joined.",
    ),
    Code.NOT_JOINED_HEADER: QT_TRANSLATE_NOOP(
        "Problem",
        "The table on page {pages} of {name} was not joined to the one before, because "
        "it has a different header.",
    ),
    Code.TABLE_PAGE_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "The sum brought forward on page {pages} of {name} is not the one carried from the page "
        "before; check whether a page is missing or out of order, or a figure misread.",
    ),
    Code.NOT_JOINED_TEXT: QT_TRANSLATE_NOOP(
        "Problem",
        "The table on page {pages} of {name} was not joined to the one before, because "
        "other text stands between them.",
    ),
    Code.PICTURES_LEFT_OUT: QT_TRANSLATE_NOOP(
        "Problem",
        "The pictures of {name} are missing from the Word file, because the original is gone or "
        "has changed; open the original and export again.",
    ),
    Code.TAGS_LOST: QT_TRANSLATE_NOOP(
        "Problem",
        "The tags that guide screen readers through {name} do not carry over to this PDF; keep "
        "the original for those who need them.",
    ),
    Code.SIGNATURE_LOST: QT_TRANSLATE_NOOP(
        "Problem",
        "The digital signature of {name} does not carry over to the searchable PDF; keep the "
        "original as proof.",
    ),
    Code.NOTHING_TO_REDACT: QT_TRANSLATE_NOOP(
        "Problem",
        "“{text}” was not found in {name}, so nothing was blacked out for it; check its "
        "spelling, and look for it on the pages.",
    ),
    Code.NEAR_MATCHES_REDACTED: QT_TRANSLATE_NOOP(
        "Problem",
        "In {name}, these were blacked out too, as they may be misread or written another way "
        "(page in brackets): {places}.",
    ),
    Code.NEAR_MATCHES_LEFT: QT_TRANSLATE_NOOP(
        "Problem",
        "In {name}, these are similar but were not blacked out (page in brackets): {places}; add "
        "them to the text to black out if needed.",
    ),
    Code.UNREAD_NOT_REDACTED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} has writing on page {pages} that could not be read or searched; check it before "
        "you share the result.",
    ),
    Code.PAGE_NOT_REDACTED: QT_TRANSLATE_NOOP(
        "Problem",
        "No PDF was written, because page {page} of {name} was not read and may show what is "
        "blacked out elsewhere; read every page.",
    ),
    Code.TEXT_STILL_THERE: QT_TRANSLATE_NOOP(
        "Problem",
        "A result of {name} was not written, because it would still contain “{text}”; black it out "
        "wherever it is left, word by word if necessary.",
    ),
    Code.NAME_NOT_REDACTED: QT_TRANSLATE_NOOP(
        "Problem",
        "The name “{result}” may give away what is blacked out; rename what was saved under it "
        "before you share it.",
    ),
    Code.REDACTION_FAILED: QT_TRANSLATE_NOOP(
        "Problem",
        "No PDF of {name} was written, because a black box on page {page} did not hide "
        "everything under it; please report this.",
    ),
    Code.PDFA_MADE_PICTURES: QT_TRANSLATE_NOOP(
        "Problem",
        "In the PDF/A of {name}, pages that were not scans have become searchable pictures; "
        "keep the original too.",
    ),
    Code.PDFA_LOST_ATTACHMENTS: QT_TRANSLATE_NOOP(
        "Problem",
        "The PDF/A of {name} does not include its attachments; keep the original too.",
    ),
    Code.PDFA_LOST_COMMENTS: QT_TRANSLATE_NOOP(
        "Problem",
        "The PDF/A of {name} does not include its comments or links; keep the original too.",
    ),
    Code.PDFA_LOST_PROTECTION: QT_TRANSLATE_NOOP(
        "Problem",
        "The PDF/A of {name} has no password or restrictions, since PDF/A forbids them; store "
        "it in a safe place.",
    ),
    Code.PRINTER_REFUSED: QT_TRANSLATE_NOOP(
        "Problem", "{name} could not be printed; check the printer, or choose another one."
    ),
    Code.BAD_TEMPLATE: QT_TRANSLATE_NOOP(
        "Problem", "{name} is not a usable template ({reason}); correct it or draw it again."
    ),
    Code.TEMPLATE_IS_NEWER: QT_TRANSLATE_NOOP(
        "Problem", "{name} was saved by a newer Pagelift; update Pagelift to use this template."
    ),
    Code.NOT_THE_FORM: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is not the form that the template is for, so no values were taken from it; "
        "if it is, scan it again or draw the template on a clean copy.",
    ),
    Code.UNLIKE_FIRST_PAGE: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} looks different from the first page of the batch, so one of them may not match the "
        "template; check the values of both.",
    ),
    Code.MORE_FORMS: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} contains more than one form, and only the first was used; split it to get them "
        "all.",
    ),
    Code.ONLY_BLANK_PAGES: QT_TRANSLATE_NOOP(
        "Problem", "{name} has only blank pages; check which side was scanned."
    ),
    Code.BLANK_PAGES_DROPPED: QT_TRANSLATE_NOOP(
        "Problem", "Pages of {name} that were left out as blank: {pages}."
    ),
    Code.SEPARATORS_DROPPED: QT_TRANSLATE_NOOP(
        "Problem", "Pages of {name} that were left out as separator sheets: {pages}."
    ),
    Code.DOUBTFUL_VALUES: QT_TRANSLATE_NOOP(
        "Problem", "Doubtful values in {name}: {columns}; check them against the scan."
    ),
    Code.DUPLICATE_INVOICE: QT_TRANSLATE_NOOP(
        "Problem",
        "{path} seems to be the same invoice as {first}; make sure that it is not counted twice.",
    ),
    Code.NAME_PART_UNKNOWN: QT_TRANSLATE_NOOP(
        "Problem",
        "A name has no part called “{part}”; choose from {known}.",
    ),
    Code.NAME_LACKS_PARTS: QT_TRANSLATE_NOOP(
        "Problem",
        "The name “{pattern}” needs at least one part, and a pair of braces around each; choose"
        " from {known}.",
    ),
    Code.NAME_LEAVES_FOLDER: QT_TRANSLATE_NOOP(
        "Problem",
        "The name “{pattern}” must stay inside the folder for the results; remove any drive "
        "letter, “..”, double slash, or slash at the start or end.",
    ),
    Code.NAME_CHARACTER_UNFIT: QT_TRANSLATE_NOOP(
        "Problem",
        "A file name cannot contain “{character}”; remove it.",
    ),
    Code.NAME_HAS_ENDING: QT_TRANSLATE_NOOP(
        "Problem",
        "The file extension is added automatically; remove it from the name “{pattern}”.",
    ),
    Code.NAME_TOO_LONG: QT_TRANSLATE_NOOP(
        "Problem",
        "That name would be too long for Windows; use fewer folders and words.",
    ),
    Code.NAME_PART_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "Not found in {name}: {parts}; it was filed as “{path}”, so check it there.",
    ),
    Code.NAME_PART_DOUBTFUL: QT_TRANSLATE_NOOP(
        "Problem",
        "Doubtful in {name}: {parts}; it was filed as “{path}”, so check it there.",
    ),
    Code.NAME_PART_HIDDEN: QT_TRANSLATE_NOOP(
        "Problem",
        "Left out of the name of {name}, as it may give away what is blacked out: {parts}; it was"
        " filed as “{path}”, so name it yourself.",
    ),
    Code.NAME_FROM_SOME_PAGES: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was read only in part and filed as “{path}”; scan it again.",
    ),
    Code.NO_ITEMS: QT_TRANSLATE_NOOP(
        "Problem",
        "No line items were found in {name}; enter them from the scan.",
    ),
    Code.ITEMS_DO_NOT_ADD_UP: QT_TRANSLATE_NOOP(
        "Problem",
        "The line items of {name} add up to {sum}, which is neither its net nor its total; look"
        " for a missing or misread item on the scan.",
    ),
    Code.ITEMS_UNCHECKED: QT_TRANSLATE_NOOP(
        "Problem",
        "No total was found in {name} to check its line items against; compare them with the scan.",
    ),
    Code.DOUBTFUL_ITEMS: QT_TRANSLATE_NOOP(
        "Problem",
        "Line items of {name} that may be wrong: {items}; check them against the scan.",
    ),
    Code.NO_TABLES: QT_TRANSLATE_NOOP(
        "Problem", "No tables were found in {name}; save it as text instead."
    ),
    Code.NO_TRANSACTIONS: QT_TRANSLATE_NOOP(
        "Problem",
        "No bank or card transactions were found in {name}; save its tables instead.",
    ),
    Code.STATEMENT_UNBALANCED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} does not balance: the opening balance plus the transactions differs from the "
        "closing balance by {difference}; check the marked transactions against the scan.",
    ),
    Code.STATEMENT_PAGE_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "A page of {name} seems to be missing before page {page}, so transactions are missing too; "
        "scan it and insert it.",
    ),
    Code.STATEMENT_END_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "The end of {name} seems to be missing after page {page}, so transactions are missing too; "
        "scan the rest and add it.",
    ),
    Code.STATEMENT_PAGE_DOUBLED: QT_TRANSLATE_NOOP(
        "Problem",
        "Page {page} of {name} repeats page {first}, so its transactions were counted once; delete "
        "it.",
    ),
    Code.STATEMENT_PAGES_SWAPPED: QT_TRANSLATE_NOOP(
        "Problem",
        "The pages of {name} are out of order; its transactions are listed in the page order "
        "{pages}.",
    ),
    Code.STATEMENT_UNCHECKED: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} lacks an opening or a closing balance to check its transactions against; compare "
        "them with the scan.",
    ),
    Code.STATEMENT_LACKS_DATES: QT_TRANSLATE_NOOP(
        "Problem",
        "Some transactions of {name} have no full date, which this format needs; correct the dates "
        "in the window, or save it as CSV.",
    ),
    Code.STATEMENT_LACKS_CURRENCY: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} does not name its currency, so the file says XXX; choose the currency in the "
        "window, or in the program that imports it.",
    ),
    Code.STATEMENT_LACKS_ACCOUNT: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} does not name its account, so the file says UNKNOWN; type the account in the "
        "window, or choose it in the program that imports it.",
    ),
    Code.STATEMENT_LACKS_BALANCES: QT_TRANSLATE_NOOP(
        "Problem",
        "The file's balances are made up, as if {name} began at 0; type the real ones in the "
        "window, or ignore them in the program that imports it.",
    ),
    Code.DOUBTFUL_ENTRIES: QT_TRANSLATE_NOOP(
        "Problem",
        "Transactions in {name} that may be wrong: {count}; check them against the scan.",
    ),
    Code.UNREAD_INK: QT_TRANSLATE_NOOP(
        "Problem",
        "Places in {name} that look like writing but were not read: {count} (the first is on "
        "page {page}); the window shows them.",
    ),
    Code.DOUBTFUL_CELLS: QT_TRANSLATE_NOOP(
        "Problem",
        "Doubtful cells in {name}: {count} (amounts: {amounts}); check them against the scan.",
    ),
    Code.DOUBTFUL_GRIDS: QT_TRANSLATE_NOOP(
        "Problem",
        "Tables in {name} whose rows or columns may be wrong: {count}; check them against the "
        "scan.",
    ),
    Code.ODD_PAGES_CHOSEN: QT_TRANSLATE_NOOP(
        "Problem",
        "You chose {count} of the {total} pages of {name}, and an odd count cannot be paired;"
        " choose as many backs as fronts.",
    ),
    Code.ODD_PAGE_COUNT: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} has {count} pages, so a front or a back is missing and they cannot be paired; add"
        " the missing side, or leave out the spare one.",
    ),
    Code.BACKS_MISCOUNTED: QT_TRANSLATE_NOOP(
        "Problem",
        "The counts differ (fronts: {fronts}, backs: {backs}), so the pages stay as they were "
        "scanned; check whether two sheets went through together.",
    ),
    Code.NO_SCANNER: QT_TRANSLATE_NOOP(
        "Problem",
        "No scanner was found; check that it is plugged in and switched on, or search the network.",
    ),
    Code.SCANNER_SEARCH_FAILED: QT_TRANSLATE_NOOP(
        "Problem",
        "The search for scanners failed ({reason}); switch the scanner off and on, and search "
        "again.",
    ),
    Code.SCANNING_ELSEWHERE: QT_TRANSLATE_NOOP(
        "Problem", "Another scan is using {path}; wait for it, or choose another folder."
    ),
    Code.SANE_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "Scanning needs SANE, which is not installed; on Debian or Ubuntu, install the package "
        "libsane1.",
    ),
    Code.SCANNER_UNREACHABLE: QT_TRANSLATE_NOOP(
        "Problem", "{name} cannot be reached; check that it is switched on and connected."
    ),
    Code.SCANNER_DENIED: QT_TRANSLATE_NOOP(
        "Problem",
        "You do not have permission to use {name}; ask your IT administrator to allow it.",
    ),
    Code.SCANNER_BUSY: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} is busy; wait until it has finished, or close the program that is using it.",
    ),
    Code.NO_PAPER: QT_TRANSLATE_NOOP(
        "Problem", "{name} has no paper in its feeder; put the sheets in."
    ),
    Code.PAPER_JAM: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} has a paper jam; clear it, and put back the sheets that were not scanned.",
    ),
    Code.BACK_NOT_SCANNED: QT_TRANSLATE_NOOP(
        "Problem",
        "Only the front of the last sheet was scanned; if you put that sheet back, delete "
        "{name}, or you will have it twice.",
    ),
    Code.COVER_OPEN: QT_TRANSLATE_NOOP("Problem", "{name} has its cover open; close it."),
    Code.NO_GLASS: QT_TRANSLATE_NOOP("Problem", "{name} has no flatbed; scan from its feeder."),
    Code.NO_FEEDER: QT_TRANSLATE_NOOP("Problem", "{name} has no feeder; scan from its flatbed."),
    Code.NO_DUPLEX: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} cannot scan both sides at once; scan the fronts and then the backs, and collate "
        "them.",
    ),
    Code.SCANNER_FAILED: QT_TRANSLATE_NOOP(
        "Problem", "{name} could not scan ({reason}); switch it off and on, and try again."
    ),
    Code.DRIVER_STOPPED: QT_TRANSLATE_NOOP(
        "Problem",
        "The driver of {name} crashed or stopped responding; switch the scanner off and on, and "
        "try again.",
    ),
    Code.BACKEND_UNAVAILABLE: QT_TRANSLATE_NOOP(
        "Problem",
        "The {backend} backend cannot run here ({reason}); use auto, or see “pagelift doctor”.",
    ),
    Code.NO_SUCH_DEVICE: QT_TRANSLATE_NOOP(
        "Problem", "There is no device {device}; “pagelift doctor” lists the devices."
    ),
    Code.PROVIDER_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "The provider {provider} is not installed; install it or choose one of {installed}.",
    ),
    Code.DEVICE_FAILED: QT_TRANSLATE_NOOP(
        "Problem", "{device} failed ({reason}); update its driver, or use the auto or cpu backend."
    ),
    Code.FELL_BACK_TO_CPU: QT_TRANSLATE_NOOP(
        "Problem",
        "{device} failed ({reason}), so pages are read on the processor from now on; nothing was "
        "lost.",
    ),
    Code.END_TO_END_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "The formula reader (the end-to-end model) is missing or damaged; “pagelift models fetch "
        "end-to-end” downloads it.",
    ),
    Code.BUILT_IN_ONLY: QT_TRANSLATE_NOOP(
        "Problem",
        "Reading with the built-in models; “pagelift models fetch” adds Chinese and Japanese, and "
        "improves results on poor print.",
    ),
    Code.NOTHING_IN_REGION: QT_TRANSLATE_NOOP(
        "Problem", "Nothing could be read in that part of {name}; draw the box around all of it."
    ),
    Code.MODELS_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "The recognition files are missing or damaged; “pagelift models fetch” downloads them.",
    ),
    Code.CLUSTER_NOT_INSTALLED: QT_TRANSLATE_NOOP(
        "Problem", "Several workers need Dask; “pip install pagelift[cluster]” installs it."
    ),
    Code.CLUSTER_FAILED: QT_TRANSLATE_NOOP(
        "Problem",
        "The cluster at {address} cannot be used ({reason}); check that its scheduler and workers "
        "run, and have this version of Pagelift.",
    ),
    Code.CLUSTER_LACKS_KEYS: QT_TRANSLATE_NOOP(
        "Problem",
        "Nothing was sent, because {address} needs TLS certificates and none are set; name them "
        "in Dask's settings, as the manual says under “On your cluster”.",
    ),
    Code.CLUSTER_UNENCRYPTED: QT_TRANSLATE_NOOP(
        "Problem",
        "Nothing was sent, because documents and passwords would travel to {address} unencrypted; "
        "use a tls:// cluster, or add --allow-unencrypted if you trust the network.",
    ),
    Code.WORKER_LACKS_MODELS: QT_TRANSLATE_NOOP(
        "Problem",
        "A worker of the cluster lacks model files; run “pagelift models fetch” on each, also for "
        "any language or backend that you named.",
    ),
    Code.LANGUAGE_MISSING: QT_TRANSLATE_NOOP(
        "Problem",
        "{name} seems to have text in a language that is not installed ({languages}), so that "
        "text is missing or wrong; “pagelift models fetch language {codes}” downloads what is "
        "needed ({size} MB).",
    ),
    Code.DOWNLOAD_FORBIDDEN: QT_TRANSLATE_NOOP(
        "Problem", "The recognition files are missing, and HF_HUB_OFFLINE forbids downloading them."
    ),
    Code.DOWNLOAD_FAILED: QT_TRANSLATE_NOOP(
        "Problem", "The recognition files could not be downloaded from {host} ({reason})."
    ),
    Code.DOWNLOAD_CORRUPT: QT_TRANSLATE_NOOP(
        "Problem", "What {host} sent for {file} is not the expected file, so it was discarded."
    ),
    Code.DOWNLOAD_WAITING: QT_TRANSLATE_NOOP(
        "Problem", "{host} is busy and asks for a pause; the download continues in {seconds} s."
    ),
    Code.DOWNLOAD_LIMITED: QT_TRANSLATE_NOOP(
        "Problem", "{host} allows no more downloads for now; try again after {time}."
    ),
    Code.MODELS_NOT_IN_FOLDER: QT_TRANSLATE_NOOP(
        "Problem", "{folder} lacks {count} of the recognition files."
    ),
    "no-text": QT_TRANSLATE_NOOP("Problem", "No text was found in {name}."),
    "read-poorly": QT_TRANSLATE_NOOP(
        "Problem",
        "{name} was read poorly: it may be blurred, faint or handwritten, so check the text "
        "against the scan.",
    ),
    "other-script": QT_TRANSLATE_NOOP(
        "Problem",
        "{name} has text in an alphabet that Pagelift cannot read with the installed languages; "
        "that text is missing or wrong, so check it against the scan.",
    ),
    "language-failed": QT_TRANSLATE_NOOP(
        "Problem",
        "A language that {name} needs could not be loaded, so that text is missing or wrong; "
        "install Pagelift again, and read the file again.",
    ),
    "partly-damaged": QT_TRANSLATE_NOOP(
        "Problem", "{name} is partly damaged and some text may be missing; copy or scan it again."
    ),
    "stray-amounts": QT_TRANSLATE_NOOP(
        "Problem",
        "{name} has a column of amounts that is in no table, so a spreadsheet would lack it; in "
        "the window, use Read Area as Table on it.",
    ),
    "cut-off": QT_TRANSLATE_NOOP(
        "Problem",
        "Reading {name} stopped early and some text may be missing; check it against the scan.",
    ),
}
_PAGE_OF_FILE = QT_TRANSLATE_NOOP("Problem", "{name} (page {page})")


def describe(trouble: Problem | PageWarning, name: str = "", translate: Translate = str) -> str:
    """Return one sentence about the file or page called `name`."""
    if isinstance(trouble, Problem):
        return translate(_SENTENCES[trouble.code]).format_map({"name": name} | trouble.values)
    return translate(_SENTENCES[trouble]).format(name=name)


def page_name(name: str, page: int, page_count: int, translate: Translate = str) -> str:
    return name if page_count == 1 else translate(_PAGE_OF_FILE).format(name=name, page=page)
