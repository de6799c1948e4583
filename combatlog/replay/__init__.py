"""The same choices under other rules: once, or many times over."""
