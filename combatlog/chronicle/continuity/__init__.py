"""Which fights follow from which, and what each hands on."""
