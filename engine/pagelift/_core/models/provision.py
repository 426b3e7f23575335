"""Which files a method needs, and what reads when the usual ones cannot be had."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from pagelift._core.error_messages import describe
from pagelift._core.errors import Code, Problem, ProblemError
from pagelift._core.models import download, installed
from pagelift._core.read_options import Method
from pagelift_models import END_TO_END, LANGUAGES, PIPELINE, ModelFile


def missing_for(method: Method) -> list[ModelFile]:
    if method.backend == "end-to-end":
        return installed.missing(END_TO_END)
    return installed.missing([*PIPELINE, *language_files(method.languages)])


def language_files(codes: Sequence[str]) -> list[ModelFile]:
    """Most languages need none."""
    return [LANGUAGES[code].file for code in codes if code in LANGUAGES]


def language_offer(codes: Sequence[str]) -> Problem:
    """For a page that seems to have text in one of these languages, which are not installed."""
    values = {
        "languages": ", ".join(LANGUAGES[code].name for code in codes),
        "codes": " ".join(codes),
        "size": str(download.megabytes(language_files(codes))),
    }
    return Problem(Code.LANGUAGE_MISSING, values)


def stand_in(method: Method, failure: Problem) -> Method | None:
    """The method to read with after its download failed, if there is one. May ask the hub."""
    # A backend or provider that was asked for by name is never replaced.
    if method.backend != "auto" or method.provider or failure.code not in download.FAILURES:
        return None
    if language_files(method.languages):
        return None  # the end-to-end model reads none of those
    other = replace(method, backend="end-to-end")
    cause = failure.values.get("cause")
    if missing := missing_for(other):  # so large a download is no answer to a hiccup
        return other if cause == "refused" and download.is_on_offer(missing[0]) else None
    return None if cause == "passing" else other


def stand_in_notice() -> Problem:
    return Problem(Code.END_TO_END_STANDS_IN, {"size": str(download.megabytes(END_TO_END))})


def provide(
    method: Method, fetch: Callable[[Sequence[ModelFile]], None], tell: Callable[[str], None]
) -> Method:
    """Have `fetch` get what the method or its stand-in needs, and return the one to read with."""
    needed = missing_for(method)
    try:
        fetch(needed)
    except ProblemError as error:
        if not (other := stand_in(method, error.problem)):
            raise
        tell(describe(error.problem))
        tell(describe(stand_in_notice()))
        tell(f"The faster files can be brought by hand. {download.manual_steps(needed)}")
        fetch(missing_for(other))
        return other
    return method
