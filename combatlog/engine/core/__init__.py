"""A fight in progress, and what every rule stands on."""
