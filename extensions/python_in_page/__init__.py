"""Python in the reader's browser. `pages` is the Sphinx extension, and the marker uses the rest."""
