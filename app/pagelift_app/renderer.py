"""The helper process that draws and exports pages for the window, which must never stall."""

from pagelift import _protocol as protocol
from pagelift._server import Report, reserve_pipes, serve


def main() -> None:
    channel = reserve_pipes()
    from pagelift._exports.delivery import deliver
    from pagelift._sources.opener import Opener

    opener = Opener()

    def handle(request: protocol.Request, report: Report) -> protocol.Outcome:
        match request:
            case protocol.CountPages(file):
                return protocol.PageCount(opener.open(file).page_count)
            case protocol.Render(file, number, longest_side, region):
                source = opener.open(file, number)
                region = region or source.bounds(number)
                scale = longest_side / max(region.width, region.height)
                pixels, drawn = source.render(number, region, scale)
                return protocol.Picture(pixels.shape[1], pixels.shape[0], pixels.tobytes(), drawn)
            case protocol.Export():
                return deliver(request, report)
        raise NotImplementedError(type(request).__name__)

    serve(channel, handle, rest=opener.close)


if __name__ == "__main__":
    main()
