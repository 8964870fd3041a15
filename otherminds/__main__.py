from otherminds.cli import main

main()
