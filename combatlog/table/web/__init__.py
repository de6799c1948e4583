"""HTTP: listening, admitting a request, and answering it."""
