import sys

from gwbasic.cli import main

sys.exit(main())
