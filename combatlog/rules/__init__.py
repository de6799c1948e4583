"""Rulesets: typed settings, read from TOML files that extend one another."""
