"""Each answer as data and sentences, which the terminal, the pages and the recap lay out."""
