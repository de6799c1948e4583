"""What a fight will be remembered by."""
