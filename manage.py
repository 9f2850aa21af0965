#!/usr/bin/env python
from evenside.cli import main

if __name__ == "__main__":
    main()
