"""The start of the `otherminds` command."""

from otherminds._interrupts import interruptible


def main() -> None:
    with interruptible():
        from otherminds import cli

        cli.main()


if __name__ == "__main__":
    main()
