import sys

from tf1compat.cli import main

sys.exit(main())
