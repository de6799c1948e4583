"""What anybody can declare."""
