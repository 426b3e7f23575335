from pagelift._server import reserve_pipes, serve

if __name__ == "__main__":
    channel = reserve_pipes()
    from pagelift_engine.service import Service

    serve(channel, Service().handle)
