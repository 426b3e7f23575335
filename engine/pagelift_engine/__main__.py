from pagelift._server import reserve_pipes, serve
from pagelift_engine.memory import limit_hoarding
from pagelift_engine.processor import give_way

if __name__ == "__main__":
    channel = reserve_pipes()
    limit_hoarding()
    give_way()
    from pagelift_engine.service import Service

    service = Service()
    serve(channel, service.handle, service.scans.expect, service.scans.close)
