"""A recap as a page, and the templates that the shared table also uses."""
