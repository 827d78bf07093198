"""The way into the command, for `odds-oracle` and for `python -m oracle`."""

import gc

OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    # We make little cyclic garbage, and looking for it every 700 objects slows even the imports.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from oracle._cli.main import main as run

    try:
        run()
    finally:
        gc.freeze()  # or Python searches all that is left once more as it exits


if __name__ == "__main__":
    main()
