"""One table of settings, and the file that holds them."""
