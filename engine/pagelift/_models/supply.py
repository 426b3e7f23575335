"""Which files a method needs, and what reads when the usual ones cannot be had."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from pagelift._method import Method
from pagelift._models import download, store
from pagelift._problems import Code, Problem, ProblemError
from pagelift._wording import describe
from pagelift_models import END_TO_END, PIPELINE, ModelFile


def missing_for(method: Method) -> list[ModelFile]:
    return store.missing(END_TO_END if method.backend == "end-to-end" else PIPELINE)


def stand_in(method: Method, failure: Problem) -> Method | None:
    """The method to read with after its download failed, if there is one. May ask the hub."""
    # A backend or provider that was asked for by name is never replaced.
    if method.backend != "auto" or method.provider or failure.code not in download.FAILURES:
        return None
    other = replace(method, backend="end-to-end")
    return other if all(map(download.is_on_offer, missing_for(other)[:1])) else None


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
