"""`python -m bot` is the `kingsblood` command."""

import sys

from bot.cli import main

sys.exit(main())
