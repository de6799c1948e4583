"""Many runs of a fight: sharing them among processes, and counting how they end."""
