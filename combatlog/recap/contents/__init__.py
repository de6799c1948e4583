"""What a recap says, whatever its format."""
