"""Where the frozen application starts, as itself or as one of its own child processes."""

import runpy
import sys

if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "--child" and sys.argv[2].startswith("pagelift_"):
        runpy.run_module(sys.argv[2], run_name="__main__")
    else:
        from pagelift_app.cli.main import main

        sys.exit(main())
