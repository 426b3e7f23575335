"""Where the frozen application starts, as itself or as one of its own child processes."""

import os
import runpy
import sys
from pathlib import Path

# The bundled OpenSSL knows only where its build machine kept the trusted certificates.
_CERTIFICATES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)

if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "--child" and sys.argv[2].startswith("pagelift_"):
        runpy.run_module(sys.argv[2], run_name="__main__")
    else:
        if found := next((path for path in _CERTIFICATES if Path(path).is_file()), None):
            os.environ.setdefault("SSL_CERT_FILE", found)
        from pagelift_app.cli.main import main

        sys.exit(main())
