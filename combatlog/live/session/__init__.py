"""A fight with several seats, whichever front end they sit at."""
