"""`python -m kbuild`."""

from kbuild.cli.main import main

main()
