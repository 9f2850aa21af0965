from evenside.cli import main

main()
