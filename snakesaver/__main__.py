import sys

from snakesaver.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # Otherwise the import would only delay the first frame.
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
