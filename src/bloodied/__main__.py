"""`python -m bloodied`."""

from bloodied.cli import main

main()
