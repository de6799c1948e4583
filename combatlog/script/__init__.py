"""The fight script: reading it as people type it, and writing it back."""
