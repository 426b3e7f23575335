import sys

from pagelift_app.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
