"""`python -m castable`."""

import sys

from castable.cli import main

sys.exit(main())
