"""The command line's grammar. It is public: add, but never change or remove."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from pagelift import __version__
from pagelift._exports.formats import FORMATS, TABLE_FORMATS, TEXT_FORMATS
from pagelift._method import Backend, Method, Precision, Quality

_COMMANDS = ("read", "watch", "models", "doctor")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Exits with status 2 on wrong usage. `command` is None for the window."""
    parser = _Parser(
        prog="pagelift",
        usage="%(prog)s [FILE ...]\n       %(prog)s COMMAND ...",
        description="Read scans without sending them anywhere. Without a command, open the window.",
    )
    parser.add_argument("--version", action="version", version=f"Pagelift {__version__}")
    if not arguments or arguments[0] not in (*_COMMANDS, "-h", "--help"):
        parser.add_argument("files", nargs="*", type=Path)
        return parser.parse_args(arguments, argparse.Namespace(command=None))

    commands = parser.add_subparsers(dest="command", prog="pagelift", title="commands", metavar="")
    read = commands.add_parser("read", help="read files or folders to text, tables or JSON")
    read.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help="a PDF, a picture or a folder"
    )
    watch = commands.add_parser("watch", help="read each scan that arrives in a folder")
    watch.add_argument("folder", type=Path, metavar="FOLDER")
    readers = {"read": read, "watch": watch}
    for reader in readers.values():
        _add_read_options(reader)
    _add_model_actions(commands.add_parser("models", help="list, fetch or import the models"))
    doctor = commands.add_parser("doctor", help="say what works here, and what to do if not")
    doctor.add_argument(
        "--retry", action="store_true", help="time every device afresh, those that failed too"
    )
    if arguments[0] not in readers:
        return parser.parse_args(arguments)
    return _parse_reading(readers[arguments[0]], *arguments)


def _parse_reading(read: argparse.ArgumentParser, command: str, *rest: str) -> argparse.Namespace:
    options = read.parse_intermixed_args(rest, argparse.Namespace(command=command))
    options.formats = list(dict.fromkeys(options.formats or ["txt"]))
    if not options.output and (command == "watch" or options.skip_existing):
        read.error("give a folder for the results with -o")
    if (
        command == "watch"
        and "pdf" in options.formats
        and options.folder.resolve() == options.output.resolve()
    ):
        read.error("the searchable PDFs would be read again; give another folder with -o")
    if not options.output and (len(options.formats) > 1 or options.formats[0] not in TEXT_FORMATS):
        read.error(f"standard output takes one of {', '.join(TEXT_FORMATS)}; give a folder with -o")
    if not (options.layout or options.template) and set(options.formats) & set(TABLE_FORMATS):
        read.error("--no-layout finds no tables, so it cannot go with csv or xlsx")
    if options.provider and options.backend != "auto":
        read.error("--provider takes the place of --backend; give only one of them")
    if options.provider_options and not options.provider:
        read.error("--provider-option needs --provider")
    options.method = Method(
        backend=options.backend,
        quality=options.quality,
        precision=options.precision,
        device=options.device,
        provider=options.provider,
        provider_options=tuple(options.provider_options),
    )
    return options


class _Parser(argparse.ArgumentParser):
    """Takes no abbreviations: a later option could make one ambiguous and break a script."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)


def _add_read_options(read: argparse.ArgumentParser) -> None:
    add = read.add_argument
    add("-o", "--output", type=Path, metavar="DIR", help="write files here, not to standard output")
    add(
        "-f",
        "--format",
        dest="formats",
        action="append",
        choices=FORMATS,
        help="repeatable; default txt",
    )
    add("--backend", choices=get_args(Backend), default="auto", help="default auto")
    add("--quality", choices=get_args(Quality), default="balanced", help="default balanced")
    add("--precision", choices=get_args(Precision), default="auto", help="default auto")
    add("--device", type=int, metavar="N", help="a graphics device that “doctor” lists")
    add("--provider", metavar="NAME", help="another installed onnxruntime provider")
    add(
        "--provider-option",
        dest="provider_options",
        action="append",
        type=_option,
        default=[],
        metavar="KEY=VALUE",
        help="repeatable",
    )
    add("--pages", type=_page_ranges, metavar="1-3,7", help="read only these pages")
    add("--skip-existing", action="store_true", help="pass over files whose results are there")
    add("--template", type=Path, metavar="FILE", help="areas to read and to ignore")
    add("--password", metavar="TEXT", help="for locked PDFs")
    add("--force-ocr", action="store_true", help="ignore the text that a PDF already holds")
    add("--no-layout", dest="layout", action="store_false", help="lines only: no blocks, no tables")
    add("--keep-line-breaks", action="store_true", help="do not join the lines of a paragraph")
    add(
        "--delimiter",
        type=_delimiter,
        default=",",
        metavar="CHAR",
        help="for CSV; one character, or tab",
    )
    add(
        "--join-tables", action="store_true", help="export a table that continues over pages as one"
    )


def _add_model_actions(models: argparse.ArgumentParser) -> None:
    actions = models.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="show which models are installed")
    fetch = actions.add_parser("fetch", help="download the missing models")
    fetch.add_argument("group", nargs="?", choices=("pipeline", "end-to-end"), default="pipeline")
    copy = actions.add_parser("import", help="install model files from a folder, under any names")
    copy.add_argument("folder", type=Path, metavar="FOLDER")


def _page_ranges(text: str) -> list[tuple[int, int]]:
    ranges = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d+)\s*(?:-\s*(\d+)\s*)?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last:
            raise argparse.ArgumentTypeError(f"{text!r} is not a list of pages such as 1-3,7")
        ranges.append((first, last))
    return ranges


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form KEY=VALUE")
    return key, value


def _delimiter(text: str) -> str:
    if text in ("tab", r"\t"):
        return "\t"
    if len(text) != 1 or text in '"\r\n':
        raise argparse.ArgumentTypeError("give one character other than a quote, or the word tab")
    return text
